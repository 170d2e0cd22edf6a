"""An invite: a random token that seats one guest, and its cards, the messages that show it."""

from datetime import datetime, timedelta
from enum import StrEnum

from pydantic import BaseModel

from bot.locales import Language
from bot.play.lobby.match_options import Invitee, Setup
from bot.storage.places import Place
from bot.storage.records import Record
from bot.storage.store import Transaction
from rules import Terms

LIFETIME = timedelta(hours=24)
MOST_OPEN = 10
REMEMBERED = timedelta(days=30)
"""How long a closed invite is kept, so that an old link can say what became of it."""


class InviteChannel(StrEnum):
    """How an invite finds its guest."""

    LINK = "link"
    GROUP = "group"
    DIRECT = "direct"
    POOL = "pool"
    INLINE = "inline"


class InviteStatus(StrEnum):
    OPEN = "open"
    USED = "used"
    CANCELLED = "cancelled"
    DECLINED = "declined"
    EXPIRED = "expired"


class Card(BaseModel):
    place: Place
    message_id: int | None = None
    pressed_row: int | None = None
    """The row of the button that made the invite, counted from the bottom."""


class Invite(Record):
    kind = "invite"

    id: str
    reach: InviteChannel
    owner: int
    """The player, or the chat of an anonymous admin, whose limit it counts against."""
    host: int | None
    """Who made the invite. For an anonymous admin it is None until someone takes the seat."""
    language: Language
    setup: Setup
    delay: int
    link: str
    expires_at: datetime
    cards: list[Card]
    aim: Invitee | None = None
    standing: InviteStatus = InviteStatus.OPEN
    guest: int | None = None
    table: str | None = None

    @property
    def terms(self) -> Terms:
        return self.setup.terms(self.delay)

    def standing_at(self, now: datetime) -> InviteStatus:
        expired = self.standing is InviteStatus.OPEN and now >= self.expires_at
        return InviteStatus.EXPIRED if expired else self.standing


class OpenInvites(Record):
    kind = "invites"

    id: int
    tokens: list[str] = []


async def open_invites(tx: Transaction, owner: int) -> list[Invite]:
    return await tx.load_all(Invite, (await tx.load_or_new(OpenInvites, owner)).tokens)
