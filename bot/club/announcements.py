"""News of events. One change, however many dates it touches, is one message to a reader."""

from enum import StrEnum

from pydantic import BaseModel, ConfigDict, Field

from bot.club.details import Details
from bot.club.subscriptions import Scope, Subscription
from bot.storage import Record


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

    def concerns(self, chat_id: int, subscription: Subscription | None) -> bool:
        if chat_id in self.people:
            return True
        if subscription is None or self.news not in PUBLIC:
            return False
        return subscription.covers(self.details, []) and (self.news is not News.NEW or chat_id < 0)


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
