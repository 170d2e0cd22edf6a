"""The page's own words, which it is sent in its reader's language."""

from bot.locales import Translator
from bot.web.messages import Json


def words(tr: Translator) -> Json:
    return {
        "type": "words",
        "language": tr.language,
        "reconnecting": tr("Reconnecting…"),
        "undo": tr("↩️ Undo"),
        "confirm": tr("✅ Confirm"),
        "yes": tr("Confirm"),
        "close": tr("Close"),
        "more": tr("☰ More"),
        "share": tr("📨 Share"),
        "copied": tr("The link is copied."),
        "soundOn": tr("🔊 Turn on sound and vibration"),
        "soundOff": tr("🔇 Turn off sound and vibration"),
        "home": tr("🏠 Club"),
        "dice": tr("🔍 Check the dice"),
        "event": tr("🗓 Sign-up and details"),
        "tournament": tr("🏁 Tournament"),
        "replay": tr("▶️ Replay"),
        "review": tr("🎓 Review"),
        "earlierError": tr("‹ Error"),
        "laterError": tr("Error ›"),
        "game": tr("Game {number}", number=""),
        "pips": tr("pips"),
        "help": tr("❓ Help"),
        "howToMove": tr(
            "Tap a lit checker to move it by the left die, or drag it. Tap the dice to swap them."
        ),
        "howToConfirm": tr("Confirm the move, or undo it."),
        "keys": tr(
            "Keyboard: ← → pick a checker, Space moves it, S swaps the dice, "
            "Backspace undoes, Enter confirms."
        ),
        "notYours": tr("That is your opponent's checker."),
        "noDie": tr("No die of yours goes there."),
        "board": tr("Board"),
        "standings": tr("📊 Standings"),
    }
