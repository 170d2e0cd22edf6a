"""Words that several features share."""

from datetime import timedelta

from bot.locales import Translator
from rules import Variant

GAMES = (Variant.LONG, Variant.SHORT, Variant.SPRINT)
"""In the order in which they are offered."""


def variant_name(tr: Translator, variant: Variant) -> str:
    return {
        Variant.SPRINT: tr("Sprint"),
        Variant.SHORT: tr("Short nardy"),
        Variant.LONG: tr("Long nardy"),
    }[variant]


def variant_label(tr: Translator, variant: Variant) -> str:
    """Short enough for three buttons in a row."""
    labels = {Variant.SPRINT: tr("Sprint"), Variant.SHORT: tr("Short"), Variant.LONG: tr("Long")}
    return labels[variant]


def span_text(tr: Translator, span: timedelta) -> str:
    """To the nearest hour or, under an hour and a half, the nearest minute."""
    if (minutes := round(span / timedelta(minutes=1))) < 90 and minutes != 60:
        return tr("{n} min", n=max(minutes, 1))
    days, hours = divmod(round(minutes / 60), 24)
    parts = (
        tr.plural("{n} day", "{n} days", days) if days else "",
        tr.plural("{n} hour", "{n} hours", hours) if hours else "",
    )
    return " ".join(filter(None, parts))
