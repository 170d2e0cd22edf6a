"""What a file leaves open about its new events: their kind, or which of the venues they are at."""

from typing import NamedTuple

from bot.club.details import EventKind, may_be_no_tournament
from bot.club.files import Entry
from bot.club.venues import Venues, main_address


class Gap(NamedTuple):
    number: int
    """That of the first entry with its title."""
    of_kind: bool
    pressing: bool
    """It is asked before the preview. Any other title is taken for a tournament's, and marked."""


def find(entries: list[Entry], new: list[Entry], venues: Venues) -> list[Gap]:
    """One for each title, the pressing ones first."""
    gaps: dict[str, Gap] = {}
    for number, entry in _numbered(entries, new):
        details = entry.details
        if not entry.kind_known:
            gap = Gap(number, True, may_be_no_tournament(details.title))
        elif venues.must_be_chosen_for(details) and "venue" not in entry.cleared:
            gap = Gap(number, False, True)
        else:
            continue
        gaps.setdefault(details.plain_title, gap)
    return sorted(gaps.values(), key=lambda each: not each.pressing)


def set_kind(entries: list[Entry], title: str | None, kind: EventKind) -> None:
    """Answer for the entries with that plain title or, with none, for all."""
    for entry in entries:
        if not entry.kind_known and title in (None, entry.details.plain_title):
            entry.details, entry.kind_known = entry.details.model_copy(update={"kind": kind}), True


def set_venue(new: list[Entry], title: str, venues: Venues, venue_id: str) -> None:
    """Answer for the new entries with that plain title. With no id their venue is not known."""
    address = next((main_address(each) for each in venues.current if each.id == venue_id), "")
    for entry in new:
        if entry.details.plain_title == title and not entry.details.venue:
            entry.details = entry.details.model_copy(update={"venue": address})
            entry.cleared += ["venue"] * (not venue_id)


def _numbered(entries: list[Entry], new: list[Entry]) -> list[tuple[int, Entry]]:
    wanted = set(map(id, new))
    return [(number, entry) for number, entry in enumerate(entries) if id(entry) in wanted]
