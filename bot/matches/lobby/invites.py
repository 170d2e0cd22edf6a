"""An invite: a random token that seats one guest, and its cards, the chat messages that show it."""

from dataclasses import dataclass
from datetime import datetime, timedelta
from enum import StrEnum
from typing import NamedTuple

from pydantic import BaseModel, Field

from bot.locales import Language, Translator
from bot.matches.lobby.changes import note_change
from bot.matches.lobby.match_setup import Setup
from bot.storage import Place, Record, Timer, Transaction
from bot.users import Notice, data_index, tell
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


@dataclass(frozen=True)
class Invitee:
    """The one person who may accept. A typed mention gives only a username."""

    name: str
    id: int | None = None
    username: str | None = None

    def fits(self, player_id: int, username: str | None) -> bool:
        return self.id == player_id if self.id else self.username == (username or "").lower()


class Card(BaseModel):
    place: Place
    message_id: int | None = None
    pressed_row: int | None = None
    """The row of the button that made the invite, counted from the bottom."""


class Invite(Record):
    kind = "invite"

    id: str
    channel: InviteChannel = Field(alias="reach")
    owner: int
    """The player, or the chat of an anonymous admin, whose limit it counts against."""
    host: int | None
    """Who made the invite. For an anonymous admin it is None until someone takes the seat."""
    language: Language
    setup: Setup
    delay: int
    link: str = ""  # stored by format 2, and no longer read
    expires_at: datetime
    cards: list[Card]
    aim: Invitee | None = None
    from_lobby: bool = False
    """It is a challenge to one of the lobby's free players."""
    on_page: bool = False
    """It was made on a page, where its host can be called even with no session and no chat."""
    status: InviteStatus = Field(default=InviteStatus.OPEN, alias="standing")
    guest: int | None = None
    table: str | None = None

    @property
    def terms(self) -> Terms:
        return self.setup.terms(self.delay)

    @property
    def people(self) -> list[int]:
        return [*filter(None, (self.host, self.guest, self.aim.id if self.aim else None))]

    @property
    def has_page(self) -> bool:
        """Whether its token is a link to pass on, and so opens on the site too."""
        return self.channel in (InviteChannel.LINK, InviteChannel.INLINE)

    @property
    def in_lobby(self) -> bool:
        return self.from_lobby or self.channel is InviteChannel.POOL

    def status_at(self, now: datetime) -> InviteStatus:
        expired = self.status is InviteStatus.OPEN and now >= self.expires_at
        return InviteStatus.EXPIRED if expired else self.status


class OpenInvites(Record):
    kind = "invites"

    id: int
    tokens: list[str] = []


class InviteChanged(NamedTuple):
    invite: Invite


@dataclass(frozen=True)
class NobodyCame(Notice):
    """For the host of a search, or of a challenge from the lobby, that has run out."""

    invite: Invite


async def sent_to(tx: Transaction, player_id: int) -> list[Invite]:
    """The challenges that were sent straight to a player, and have not run out."""
    return [
        each
        for each in await data_index.find(tx, player_id, Invite)
        if each.channel is InviteChannel.DIRECT and each.aim and each.aim.id == player_id
        if each.expires_at > tx.now
    ]


async def open_invites(tx: Transaction, owner: int) -> list[Invite]:
    return await tx.load_all(Invite, (await tx.load_or_new(OpenInvites, owner)).tokens)


def closed_text(tr: Translator, status: InviteStatus) -> str:
    return {
        InviteStatus.USED: tr("Someone has already accepted this invite."),
        InviteStatus.CANCELLED: tr("This invite was cancelled."),
        InviteStatus.DECLINED: tr("This challenge was declined."),
        InviteStatus.EXPIRED: tr("This invite has expired."),
    }[status]


async def publish(tx: Transaction, invite: Invite) -> None:
    """Save the invite, and bring its owner's list and the screens up to date."""
    is_open = invite.status is InviteStatus.OPEN
    tx.save(invite, REMEMBERED)
    EXPIRY.set(tx, invite.id, invite.expires_at if is_open else None)
    listed = await tx.load_or_new(OpenInvites, invite.owner)
    listed.tokens = [token for token in listed.tokens if token != invite.id] + [invite.id] * is_open
    tx.save(listed, REMEMBERED)
    for person in invite.people:
        data_index.note(tx, person, invite)
    await tx.emit(InviteChanged(invite))
    if invite.channel is InviteChannel.POOL:
        await note_change(tx)


async def _expire(tx: Transaction, token: str) -> None:
    invite = await tx.load(Invite, token)
    if invite and invite.status is InviteStatus.OPEN:
        invite.status = invite.status_at(tx.now)
        await publish(tx, invite)
        if invite.in_lobby and invite.status is InviteStatus.EXPIRED:
            await tell(tx, invite.owner, NobodyCame(invite))


EXPIRY = Timer("invite", _expire)
