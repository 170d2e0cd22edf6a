"""An event that an organiser is adding or editing. Nothing changes until it is saved."""

import secrets
from datetime import datetime, timedelta
from functools import partial
from zoneinfo import ZoneInfo

import pydantic

from bot.chat.club.presses import DraftAction, DraftPress, Field
from bot.club.details import Details, EventKind, kind_named
from bot.club.venues import Venues
from bot.club.zone_changes import same_clock_time
from bot.storage import Record, Transaction

TOPIC = "draft"

_KEEP = timedelta(days=7)


class Draft(Record):
    """An event that is not saved yet. Each organiser has at most one."""

    kind = "draft"

    id: int
    token: str = pydantic.Field(default_factory=lambda: secrets.token_urlsafe(6))
    details: Details
    dated: bool = False
    """True once a date has been given. Until then `details.start` means nothing."""
    zone: str = ""
    """The club's time zone when it was last looked at."""
    kind_known: bool = True
    kind_from_title: bool = False
    """Nobody has chosen the kind, and the event is not listed, so a new title may change it."""
    day: datetime | None = None
    """The midnight of a chosen day whose time is still being asked for."""
    weekly: bool = False
    weekdays: list[int] = []
    """The days of a weekly event that has several. Each becomes a series."""
    guided: bool = False
    target: str | None = None
    """The id of the event being edited, if this is not a new one."""
    original: Details | None = None
    in_series: bool = False
    whole_series: bool = False

    def missing(self, venues: Venues) -> Field | None:
        """The first thing that must be asked before it can be saved."""
        known = {
            Field.TITLE: self.details.title,
            Field.START: self.dated,
            Field.KIND: self.kind_known,
            Field.VENUE: not venues.must_be_chosen_for(self.details),
        }
        return next((field for field, given in known.items() if not given), None)

    def follow_zone(self, zone: ZoneInfo) -> None:
        """What was typed stays the time on the clock, if the club's zone has changed meanwhile."""
        if self.zone not in ("", zone.key):
            carried = partial(same_clock_time, old=ZoneInfo(self.zone), new=zone)
            self.update(start=carried(self.details.start))
            self.day = self.day and carried(self.day)
            if old := self.original:
                self.original = old.model_copy(update={"start": carried(old.start)})
        self.zone = zone.key

    def rename(self, title: str) -> None:
        self.update(title=title)
        if self.kind_from_title:
            kind = kind_named(title)
            self.kind_known = kind is not None
            self.update(kind=kind or self.details.kind)

    def choose_kind(self, kind: EventKind) -> None:
        self.kind_known, self.kind_from_title = True, False
        self.update(kind=kind)

    def update(self, **changes: object) -> None:
        self.details = self.details.model_copy(update=changes)

    def press(
        self, action: DraftAction, field: Field | None = None, value: object = ""
    ) -> DraftPress:
        return DraftPress(action=action, token=self.token, field=field, value=str(value))

    def keep(self, tx: Transaction) -> None:
        tx.save(self, _KEEP)
