"""An event's details, and what has changed in them, as a message shows them."""

from itertools import takewhile
from operator import eq

from bot.chat import bold, plain
from bot.club.details import Details, EventKind
from bot.text import lines, shortened
from bot.wording.events import DateFormatter, kind_label
from bot.wording.terms import variant_name

_EXCERPT = 120


class EventFormatter(DateFormatter):
    def summary(self, details: Details, *, note: bool = True, weekly: bool = False) -> str:
        tr = self.tr
        return lines(
            bold(details.title),
            "" if details.what is EventKind.TOURNAMENT else kind_label(tr, details.what),
            f"🗓 {self.full(details)}",
            tr("🔁 Every week") if weekly else "",
            f"🎲 {variant_name(tr, details.game)}" if details.game else "",
            f"📍 {plain(details.venue)}" if details.venue else "",
            tr("💳 Fee: {fee}", fee=plain(details.fee)) if details.fee else "",
            plain(details.note) if note else "",
        )

    def changes(self, before: Details, after: Details, *, when: bool = True) -> list[str]:
        """A line for each field that differs, with its old value struck out and its new one."""
        tr = self.tr

        def values(details: Details, other: Details) -> dict[str, str]:
            return {
                tr("Date"): self.brief(details, exact=True) if when else "",
                tr("Title"): details.title,
                tr("Kind"): kind_label(tr, details.what),
                tr("Game"): variant_name(tr, details.game) if details.game else "",
                tr("Venue"): details.venue,
                tr("Fee"): details.fee,
                tr("Places"): str(details.places or ""),
                tr("Note"): _from_difference(details.note, other.note),
            }

        old, new = values(before, after), values(after, before)
        return [
            f"{name}: <s>{plain(old[name]) or '—'}</s> → {plain(new[name]) or '—'}"
            for name in old
            if old[name] != new[name]
        ]

    def class_label(self, details: Details) -> str:
        return f"{self.brief(details)} · {details.venue or details.title}"


def _from_difference(text: str, other: str) -> str:
    """A long text cut down to the place where it begins to differ from another."""
    shared = len([*takewhile(bool, map(eq, text, other))])
    skip = max(shared - 20, 0) if len(text + other) > _EXCERPT else 0
    return shortened("…" * bool(skip) + text[skip:], _EXCERPT)
