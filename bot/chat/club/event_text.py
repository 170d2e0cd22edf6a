"""An event's details, and what has changed in them, as a message shows them."""

from itertools import takewhile
from operator import eq

from bot.chat import bold, plain
from bot.club.details import Details
from bot.club.events import ClubEvent
from bot.text import lines, shortened
from bot.wording.events import ScheduleFormatter, kind_label
from bot.wording.terms import variant_name

_EXCERPT = 120


class EventFormatter(ScheduleFormatter):
    def summary(
        self, details: Details, *, note: bool = True, weekly: bool = False, checking: bool = False
    ) -> str:
        """For an organiser who is `checking` it, nothing goes without saying."""
        tr, address = self.tr, self.address(details)
        return lines(
            bold(details.title),
            kind_label(tr, details.kind) * (checking or not details.is_tournament),
            f"🗓 {self.full(details)}",
            tr("🔁 Every week") if weekly else "",
            f"🎲 {variant_name(tr, details.game)}" if details.game else "",
            f"📍 {plain(address)}" if address else tr("📍 No address") * checking,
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
                tr("Kind"): kind_label(tr, details.kind),
                tr("Game"): variant_name(tr, details.game) if details.game else "",
                tr("Venue"): self.address(details),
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

    def class_list(self, classes: list[ClubEvent]) -> tuple[str, dict[str, str]]:
        """Classes to choose from, with their addresses, and a button's label for each by its id."""
        labels, listed = {}, []
        for number, event in enumerate(classes, start=1):
            details, address = event.details, shortened(self.address(event.details), 100)
            labels[event.id] = f"{number}. {self.brief(details)} · {details.title}"
            listed += [plain(labels[event.id]), f"📍 {plain(address)}" * bool(address)]
        return lines(*listed), labels


def _from_difference(text: str, other: str) -> str:
    """A long text cut down to the place where it begins to differ from another."""
    shared = len([*takewhile(bool, map(eq, text, other))])
    skip = max(shared - 20, 0) if len(text + other) > _EXCERPT else 0
    return shortened("…" * bool(skip) + text[skip:], _EXCERPT)
