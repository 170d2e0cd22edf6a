"""News of events. One change, however many dates it touches, is one message to a reader."""

from datetime import datetime
from enum import StrEnum

from pydantic import BaseModel, ConfigDict, Field

from bot.club.details import Details
from bot.club.events import ClubEvent
from bot.club.subscriptions import Scope, Subscription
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


PUBLIC = (News.NEW, News.MOVED, News.NEW_VENUE, News.CANCELLED, News.REINSTATED)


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
    until: datetime | None = None
    """For a change made after the start: when it is no longer worth telling."""

    def concerns(self, chat_id: int, subscription: Subscription | None) -> bool:
        if chat_id in self.people:
            return True
        if subscription is None or self.news not in PUBLIC:
            return False
        return subscription.covers(self.details, []) and (self.news is not News.NEW or chat_id < 0)

    def is_outdated(self, event: ClubEvent | None, reader: int) -> bool:
        """Whether a later change, which has its own announcement, has made it untrue."""
        if event is None or self.news is News.MESSAGE:
            return False
        if event.cancelled != (self.news is News.CANCELLED):
            return True
        then, now = self.details, event.details
        return {
            News.MOVED: then.start != now.start,
            News.NEW_VENUE: then.venue != now.venue,
            News.PROMOTED: reader not in event.entrants,
        }.get(self.news, False)


class ClubMessage(BaseModel):
    """An organiser's own message to the club."""

    text: str = ""
    photo: str = ""
    to_people: bool = True
    to_chats: bool = True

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
        own = [each for each in self.items if each.concerns(chat_id, subscription)]
        listed = {each.id: each for each in await tx.load_all(ClubEvent, [i.event for i in own])}
        return [
            each
            for each in own
            if (tx.now < (each.until or each.details.closes_at) or each.news is News.MESSAGE)
            and not each.is_outdated(listed.get(each.event), chat_id)
        ]
