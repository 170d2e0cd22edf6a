"""The browsers in which a person is signed in, and their private calendar addresses."""

import secrets
from collections.abc import Collection
from datetime import datetime, timedelta
from enum import Enum, auto
from hashlib import sha256

from pydantic import BaseModel

from bot.storage import Record, Transaction, set_timer
from bot.storage.channels import announce
from bot.storage.revocations import Revoked
from bot.users import guest_limits
from bot.users.caller import Caller
from bot.users.guest_limits import Limited
from bot.users.players import Player

IDLE = timedelta(days=180)
"""A session that is unused for so long ends, and a guest who is idle for so long is erased."""
MOST_SESSIONS = 10
IDLE_TIMER = "idle"

_NOTED_EVERY = timedelta(hours=1)


class PushTarget(BaseModel):
    """Where a browser takes web push, and the keys to encrypt it with."""

    endpoint: str
    p256dh: str
    auth: str


class Session(Record):
    """One browser. Its id is the hash of its cookie, so that a backup signs nobody in."""

    kind = "session"

    id: str
    player: int
    device: str
    used_at: datetime
    push: PushTarget | None = None


class SiteAccount(Record):
    """What a person has on the site."""

    kind = "siteaccount"

    id: int
    sessions: list[str] = []
    calendars: list[str] = []
    """The tokens of their calendar's addresses. A guest who joins them brings one more."""
    link: str = ""
    """The id of their one unused `AccountLink`."""
    joined: list[int] = []
    """The guests who have become this person."""


class CalendarAddress(Record):
    kind = "calendar"

    id: str
    player: int


class Reach(Enum):
    """A way in which a person can be told something."""

    TELEGRAM = auto()
    PUSH = auto()
    PAGE = auto()
    """They see it when they next open the site."""


def token_id(token: str) -> str:
    return sha256(token.encode(errors="replace")).hexdigest()


def subject(player_id: int) -> str:
    """The name under which changes to a person's sessions and notices are announced."""
    return f"person:{player_id}"


async def account_of(tx: Transaction, player_id: int) -> SiteAccount:
    return await tx.load_or_new(SiteAccount, player_id)


async def find(tx: Transaction, session_id: str) -> Session | None:
    session = await tx.load(Session, session_id)
    return session if session and tx.now < session.used_at + IDLE else None


async def sessions_of(tx: Transaction, player_id: int) -> list[Session]:
    """A person's sessions, the last used first."""
    listed = await tx.load_all(Session, (await account_of(tx, player_id)).sessions)
    in_use = (each for each in listed if tx.now < each.used_at + IDLE)
    return sorted(in_use, key=lambda each: each.used_at, reverse=True)


async def begin(tx: Transaction, player: Player, device: str, token: str = "") -> str:
    """Sign a browser in, and give the token for its cookie. Unless it is given, it is random."""
    token, account = token or secrets.token_urlsafe(32), await account_of(tx, player.id)
    session = Session(id=token_id(token), player=player.id, device=device, used_at=tx.now)
    await _keep(tx, player, [session, *await sessions_of(tx, player.id)])
    if not account.calendars:
        _add_calendar(tx, account)
    return token


def note_use(tx: Transaction, session: Session) -> None:
    if tx.now - session.used_at >= _NOTED_EVERY:
        session.used_at = tx.now
        tx.save(session)


async def end(caller: Caller, session_ids: Collection[str]) -> None:
    """Sign those of the caller's browsers out. A link that one of them has made ends too."""
    tx, account = caller.tx, await account_of(caller.tx, caller.player.id)
    staying = [each for each in await sessions_of(tx, account.id) if each.id not in session_ids]
    if caller.player.guest and not staying:
        raise caller.tr.refusal("A guest cannot sign out of their only browser: it is the way in.")
    account.link = ""
    await _keep(tx, caller.player, staying)


async def abandon(tx: Transaction, player: Player, session: Session) -> None:
    """End the session of a browser that signs in anew. A guest who is left with none is erased
    when idle, and their matches run their course."""
    await _keep(
        tx, player, [each for each in await sessions_of(tx, player.id) if each is not session]
    )


async def end_unused(tx: Transaction, player: Player) -> None:
    await _keep(tx, player, await sessions_of(tx, player.id))


async def _keep(tx: Transaction, player: Player, sessions: list[Session]) -> None:
    """Leave a person with those sessions, as far as the limit allows, and end their others."""
    account, sessions = await account_of(tx, player.id), sessions[:MOST_SESSIONS]
    for ended in set(account.sessions) - {each.id for each in sessions}:
        tx.erase(Session, ended)
        Revoked.SESSION.note(tx, ended, keep=IDLE)
    account.sessions, player.on_site = [each.id for each in sessions], bool(sessions)
    for record in (*sessions, account, player):
        tx.save(record)
    first_to_end = min(
        (each.used_at + IDLE for each in sessions), default=tx.now + IDLE if player.guest else None
    )
    set_timer(tx, IDLE_TIMER, str(player.id), first_to_end)
    announce(tx, subject(player.id))


async def renew_calendar(caller: Caller) -> None:
    """Give the caller's calendar a new address, and end its earlier ones."""
    await guest_limits.spend(caller, Limited.LINKS)
    tx, account = caller.tx, await account_of(caller.tx, caller.player.id)
    for token in account.calendars:
        tx.erase(CalendarAddress, token)
        Revoked.CALENDAR.note(tx, token, keep=IDLE if caller.player.guest else None)
    account.calendars = []
    _add_calendar(tx, account)


def _add_calendar(tx: Transaction, account: SiteAccount) -> None:
    account.calendars.append(token := secrets.token_urlsafe(18))
    tx.save(CalendarAddress(id=token, player=account.id))
    tx.save(account)


async def reach_of(tx: Transaction, players: Collection[Player]) -> dict[int, list[Reach]]:
    accounts = await tx.peek_all(SiteAccount, [each.id for each in players if each.on_site])
    sessions = await tx.peek_all(Session, [each for a in accounts for each in a.sessions])
    pushed = {each.player for each in sessions if each.push}
    return {
        each.id: [Reach.TELEGRAM] * each.reachable
        + [Reach.PUSH if each.id in pushed else Reach.PAGE] * each.on_site
        for each in players
    }


async def hand_over(tx: Transaction, guest: Player, player: Player) -> None:
    """Make a guest's browsers and calendar addresses that player's."""
    old, new = await account_of(tx, guest.id), await account_of(tx, player.id)
    moved, addresses = await sessions_of(tx, guest.id), old.calendars
    for record in (*moved, *await tx.load_all(CalendarAddress, addresses)):
        record.player = player.id  # type: ignore[attr-defined]
        tx.save(record)
    staying = await sessions_of(tx, player.id)
    new.sessions += old.sessions
    new.calendars += addresses
    new.joined += [guest.id, *old.joined]
    old.sessions, old.calendars = [], []
    await _keep(tx, player, moved + staying)


async def erase(tx: Transaction, player_id: int) -> None:
    account = await account_of(tx, player_id)
    for session_id in account.sessions:
        tx.erase(Session, session_id)
    for token in account.calendars:
        tx.erase(CalendarAddress, token)
    tx.delete(account)
    set_timer(tx, IDLE_TIMER, str(player_id), None)
    announce(tx, subject(player_id))
