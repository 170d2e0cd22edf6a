"""Who the organisers are, the links that make one, and telling them things."""

import secrets
from collections.abc import Callable, Iterable
from datetime import datetime, timedelta
from hashlib import sha256

from bot.locales import Translator
from bot.storage.places import Place
from bot.storage.records import Record
from bot.storage.store import Transaction
from bot.telegram.messages import TextMessage
from bot.telegram.screens import Screen
from bot.users import quiet_hours
from bot.users.players import Player

LINK_PREFIX = "org"
LINK_LIFETIME = timedelta(hours=24)


class Organisers(Record):
    kind = "organisers"

    id: str
    added: list[int] = []
    """Those who came by a link. `Player.organiser` marks them too."""
    configured: list[int] = []
    """NARDY_ADMINS, as it was at the last start."""
    bot_username: str = ""

    @property
    def ids(self) -> list[int]:
        return [*dict.fromkeys([*self.configured, *self.added])]


class OrganiserLink(Record):
    """An unused link. Its id is the hash of its token, so that a backup gives nobody the club."""

    kind = "organiserlink"

    id: str
    expires_at: datetime
    issuer: int | None = None
    """The organiser who made it, unless the operator did."""


async def load_organisers(tx: Transaction) -> Organisers:
    return await tx.load_or_new(Organisers, "club")


async def note_start(tx: Transaction, configured: Iterable[int]) -> Organisers:
    """Store NARDY_ADMINS as a starting worker has it."""
    record = await load_organisers(tx)
    if record.configured != sorted(configured):
        record.configured = sorted(configured)
        tx.save(record)
    return record


async def note_username(tx: Transaction, bot_username: str) -> Organisers:
    record = await load_organisers(tx)
    if record.bot_username != bot_username:
        record.bot_username = bot_username
        tx.save(record)
    return record


def new_link(tx: Transaction, issuer: int | None = None) -> str:
    """The payload of a new deep link."""
    token = secrets.token_urlsafe(24)
    link = OrganiserLink(id=link_id(token), expires_at=tx.now + LINK_LIFETIME, issuer=issuer)
    tx.save(link, LINK_LIFETIME)
    return f"{LINK_PREFIX}-{token}"


def link_id(token: str) -> str:
    return sha256(token.encode()).hexdigest()


async def tell_organisers(
    tx: Transaction, screen: Callable[[Translator], Screen], *, except_for: int | None = None
) -> int:
    """Write to each organiser who can be reached, without a sound at night. Returns how many."""
    players = await tx.load_all(Player, (await load_organisers(tx)).ids)
    readers = [each for each in players if each.reachable and each.id != except_for]
    for player in readers:
        silent = quiet_hours.is_night(tx.now, await quiet_hours.zone_of(tx, player.id))
        TextMessage(place=Place(player.id), screen=screen(player.tr), silent=silent).post(tx)
    return len(readers)
