"""A line of a list, which leads to a page."""

from typing import NamedTuple

from bot.club.events import ClubEvent
from bot.wording.events import ScheduleFormatter, kind_label


class Row(NamedTuple):
    path: str
    title: str
    about: str
    aside: str = ""
    urgent: bool = False


def event_row(
    dates: ScheduleFormatter, event: ClubEvent, reader: int, *, repeats: bool = False
) -> Row:
    tr, details = dates.tr, event.details
    aside = kind_label(tr, details.kind).split()[0]
    about = [dates.brief(details), tr("repeats") * repeats]
    if event.cancelled:
        aside, about[1] = "❌", tr("cancelled")
    elif reader in event.people:
        aside, about[1] = (
            ("⏳", tr("waiting")) if reader in event.waiting else ("✅", tr("on the list"))
        )
    return Row(f"/app/e/{event.id}", details.title, " · ".join(filter(None, about)), aside)
