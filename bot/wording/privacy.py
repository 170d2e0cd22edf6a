"""What becomes of erased data, in words."""

from bot.locales import Translator


def retention_text(tr: Translator, backups: int) -> str:
    nightly = tr.plural(
        "The nightly backups keep it for about {n} day more.",
        "The nightly backups keep it for about {n} days more.",
        backups,
    )
    sentences = (
        tr("What you erase is off the live data's disk within a minute."),
        nightly if backups else "",
        tr(
            "Copies made by hand, and backups from before the data was last lost or restored, "
            "stay until the server's owner deletes them. A hash of your id is kept, so that "
            "restoring one here does not bring you back."
        ),
    )
    return " ".join(filter(None, sentences))
