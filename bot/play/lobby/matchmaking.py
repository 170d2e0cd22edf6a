"""Find an opponent: pairs people who wait for the same game and clock."""

from dataclasses import replace
from datetime import timedelta
from itertools import combinations

from bot.chat.visit import Declined, Visit
from bot.matches import opponents
from bot.matches.deadlines import READY_WAIT
from bot.matches.start import start_match
from bot.matches.table import Table
from bot.play.chat_screen import open_boards
from bot.play.lobby import create_invite, invite_delivery, invites
from bot.play.lobby.invites import Invite, InviteChannel, InviteStatus
from bot.play.lobby.match_options import Setup
from bot.play.new_match import open_table
from bot.play.refusal_text import why_not_me
from bot.storage.records import Record
from bot.storage.store import Transaction
from bot.storage.timers import Timer
from bot.telegram.screens import Screen
from bot.users.names import bold
from bot.users.players import Player

_LOOK_AGAIN = timedelta(seconds=3)
_LOOK_AGAIN_RELAXED = timedelta(minutes=1)


class Pool(Record):
    kind = "pool"

    id: str
    tokens: list[str] = []
    """The waiting invites, oldest first. Closed ones are dropped on the next search."""
    bot_username: str = ""


async def find_opponent(visit: Visit, setup: Setup) -> None:
    if not await create_invite.may_host(visit, setup):
        return
    tx = visit.tx
    pool = await tx.load_or_new(Pool, f"{setup.variant}:{setup.played_tempo}")
    waits = await _open_waits(tx, pool)
    if any(wait.owner == visit.player.id for wait in waits):
        raise Declined(visit.tr("You are already waiting for this game. /games shows the search."))
    for wait in waits:
        host = await tx.load_or_new(Player, wait.owner)
        if await _can_be_paired(tx, host, visit.player, wait):
            await create_invite.claim_card(visit, wait.id)
            wait.setup = _agreed(setup, wait.setup)
            visit.show(Screen(visit.tr("Opponent found: {name}.", name=bold(host.name))))
            table = await open_table(visit, wait.terms, host, visit.player, rated=wait.setup.rated)
            await _close(tx, wait, visit.player, table)
            return
    timed = setup.terms(visit.settings.delay).control.timed
    lifetime = READY_WAIT if timed else invites.LIFETIME
    wait = await create_invite.new_invite(visit, setup, InviteChannel.POOL, lifetime)
    pool.tokens.append(wait.id)
    pool.bot_username = visit.bot_username
    await invite_delivery.publish(tx, wait)
    _look_again(tx, pool, [*waits, wait])


async def _pair_waiting(tx: Transaction, pool_id: str) -> None:
    """Pair two who wait side by side, since one was busy when the other came."""
    pool = await tx.load_or_new(Pool, pool_id)
    waits = await _open_waits(tx, pool)
    for first, second in combinations(waits, 2):
        host, guest = [await tx.load_or_new(Player, each.owner) for each in (first, second)]
        if await _can_be_paired(tx, host, guest, first) and await _can_be_paired(
            tx, guest, host, second
        ):
            first.setup = _agreed(second.setup, first.setup)
            table = await start_match(tx, first.terms, host, guest, rated=first.setup.rated)
            await open_boards(tx, table, pool.bot_username)
            await _close(tx, first, guest, table)
            await _close(tx, second, host, table)
            break
    _look_again(tx, pool, waits)


PAIRING = Timer("pool", _pair_waiting)


def _look_again(tx: Transaction, pool: Pool, waits: list[Invite]) -> None:
    if len(waits) > 1:
        pause = _LOOK_AGAIN if waits[0].terms.control.timed else _LOOK_AGAIN_RELAXED
        PAIRING.set(tx, pool.id, tx.now + pause)


async def _open_waits(tx: Transaction, pool: Pool) -> list[Invite]:
    """The pool's open invites. The others are dropped from it."""
    listed = await tx.load_all(Invite, pool.tokens)
    waits = [wait for wait in listed if wait.standing_at(tx.now) is InviteStatus.OPEN]
    pool.tokens = [wait.id for wait in waits]
    tx.save(pool)
    return waits


async def _can_be_paired(tx: Transaction, host: Player, guest: Player, wait: Invite) -> bool:
    return host.reachable and not (
        await why_not_me(tx, host, timed=wait.terms.control.timed)
        or await opponents.has_muted(tx, host.id, guest.id)
        or await opponents.has_muted(tx, guest.id, host.id)
    )


def _agreed(one: Setup, other: Setup) -> Setup:
    length = min(one.length, other.length)
    return replace(
        one, length=length, cube=one.cube and other.cube, rated=one.rated and other.rated
    )


async def _close(tx: Transaction, wait: Invite, opponent: Player, table: Table) -> None:
    wait.standing, wait.guest, wait.table = InviteStatus.USED, opponent.id, table.id
    await invite_delivery.publish(tx, wait)
