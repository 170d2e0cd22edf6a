"""News of events. One change, however many dates it touches, is one message to a reader."""

from datetime import datetime
from enum import StrEnum

from pydantic import BaseModel, ConfigDict, Field, field_validator

from bot.club.club_record import load_venues
from bot.club.details import Details
from bot.club.events import ClubEvent
from bot.club.subscriptions import Scope, Subscription
from bot.club.venues import Venues
from bot.formatted_text import FormattedText
from bot.storage import Record, Transaction


class News(StrEnum):
    NEW = "new"
    MOVED = "moved"
    NEW_VENUE = "new_venue"
    CANCELLED = "cancelled"
    REINSTATED = "reinstated"
    AMENDED = "amended"
    PROMOTED = "promoted"
    MESSAGE = "letter"
    ZONE = "zone"
    """The club is in another time zone, and the event keeps its time on the clock."""
    ZONE_AND_TIME = "zone_and_time"
    """Likewise, but it keeps its moment."""


PUBLIC = (News.NEW, News.MOVED, News.NEW_VENUE, News.CANCELLED, News.REINSTATED, News.ZONE_AND_TIME)


class Item(BaseModel):
    model_config = ConfigDict(validate_by_name=True, serialize_by_alias=True)

    news: News
    event: str = Field(alias="tournament")
    details: Details
    people: list[int]
    """The ids of those who are told even if they take no reminders."""
    before: Details | None = None
    message: str = Field(default="", alias="letter")
    series: str | None = None
    cancellations: int = 0
    """How often the event had been cancelled by then."""
    until: datetime | None = None
    """For a change made after the start: when it is no longer worth telling."""

    def concerns(self, chat_id: int, subscription: Subscription | None) -> bool:
        if chat_id in self.people:
            return True
        if subscription is None or self.news not in PUBLIC:
            return False
        return subscription.covers(self.details, []) and (self.news is not News.NEW or chat_id < 0)

    def as_now(self, event: ClubEvent | None, venues: Venues, reader: int) -> "Item | None":
        """The item with the event's present details, as they are for that reader.

        None if a later change, which has its own announcement, has made it untrue.
        """
        if event is None:
            return self if self.news in (News.CANCELLED, News.MESSAGE) else None
        now, then, was = event.details_for(reader), self.details, {}
        if self.before:
            before = self.before.model_copy(update={"venue": venues.linked(self.before.venue)})
            # Only its own changes, and of those only the ones that still stand.
            later = now.changes_from(then)
            was = {name: e for name, e in before.changes_from(then).items() if name not in later}
        shown = self.model_copy(
            update={"details": now, "before": now.model_copy(update=was) if was else None}
        )
        if self.news is News.MESSAGE:
            return shown
        holds = {
            News.MOVED: bool(was.keys() & {"start", "all_day", "days"}),
            News.NEW_VENUE: "venue" in was,
            News.AMENDED: bool(was.keys() & {"title", "fee", "game", "venue"}),
            News.PROMOTED: reader in event.entrants,
            News.CANCELLED: self.cancellations == event.cancellations,
            News.REINSTATED: self.cancellations == event.cancellations,
        }.get(self.news, True)
        return shown if holds and event.cancelled == (self.news is News.CANCELLED) else None


class ClubMessage(FormattedText):
    """An organiser's own message to the club."""

    model_config = ConfigDict(validate_by_name=True, serialize_by_alias=True)

    photos: list[str] = Field(default=[], alias="photo")
    """Their ids at Telegram."""
    to_people: bool = True
    to_chats: bool = True

    @field_validator("photos", mode="before")
    @classmethod
    def _one_or_none(cls, stored: object) -> object:
        """Format 2 had at most one."""
        return [stored] * bool(stored) if isinstance(stored, str) else stored

    def is_for(self, subscription: Subscription) -> bool:
        if subscription.place.private:
            return self.to_people and subscription.scope is not Scope.MINE
        return self.to_chats


class Announcement(Record):
    """What one mailing has to tell."""

    kind = "bulletin"

    id: str
    items: list[Item]
    own: ClubMessage | None = None

    @property
    def people(self) -> list[int]:
        return sorted({person for item in self.items for person in item.people})

    async def items_for(
        self, tx: Transaction, chat_id: int, subscription: Subscription | None
    ) -> list[Item]:
        """What concerns that reader, and is still worth telling."""
        return [
            each
            for each in await self.true_items(tx, chat_id, subscription)
            if tx.now < (each.until or each.details.closes_at) or each.news is News.MESSAGE
        ]

    async def true_items(
        self, tx: Transaction, chat_id: int, subscription: Subscription | None
    ) -> list[Item]:
        """What concerns that reader and is still true, with each event as it is now."""
        own = [each for each in self.items if each.concerns(chat_id, subscription)]
        listed = {each.id: each for each in await tx.load_all(ClubEvent, [i.event for i in own])}
        venues = await load_venues(tx)
        # A group that never heard of a deleted event need not hear that it was cancelled.
        own = [each for each in own if each.event in listed or chat_id > 0]
        return [*filter(None, (e.as_now(listed.get(e.event), venues, chat_id) for e in own))]
