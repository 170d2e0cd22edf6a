"""Find an opponent: pairs people who wait for the same game and clock."""

from dataclasses import replace
from datetime import timedelta
from itertools import combinations

from bot.matches import opponents, seating
from bot.matches.deadlines import READY_WAIT
from bot.matches.lobby import invites, inviting
from bot.matches.lobby.invites import Invite, InviteChannel, InviteStatus
from bot.matches.lobby.match_setup import Setup
from bot.matches.start import show_new, start_match
from bot.matches.table import Table
from bot.storage import Place, Record, Timer, Transaction
from bot.users import Caller, Player

_LOOK_AGAIN = timedelta(seconds=3)
_LOOK_AGAIN_RELAXED = timedelta(minutes=1)


class Pool(Record):
    kind = "pool"

    id: str
    tokens: list[str] = []
    """The waiting invites, oldest first. Closed ones are dropped on the next search."""
    bot_username: str = ""  # stored by format 2, and no longer read


async def search(caller: Caller, setup: Setup, where: Place | None = None) -> Invite:
    """Play someone who is waiting, or else begin to wait. Returns their invite, or the new one."""
    await inviting.check_setup(caller, setup)
    tx, me = caller.tx, caller.player
    pool = await tx.load_or_new(Pool, f"{setup.variant}:{setup.played_tempo}")
    waits = await _open_waits(tx, pool)
    if any(wait.owner == me.id for wait in waits):
        raise caller.tr.refusal("You are already waiting for this game. /games shows the search.")
    for wait in waits:
        if await _can_be_paired(tx, wait, me.id):
            await _pair(tx, wait, me.id, setup)
            return wait
    wait = await inviting.new_invite(caller, setup, InviteChannel.POOL, where)
    if wait.terms.control.timed:
        wait.expires_at = caller.at + READY_WAIT
    pool.tokens.append(wait.id)
    await invites.publish(tx, wait)
    _look_again(tx, pool, [*waits, wait])
    return wait


async def _pair_waiting(tx: Transaction, pool_id: str) -> None:
    """Pair two who wait side by side, since one was busy when the other came."""
    pool = await tx.load_or_new(Pool, pool_id)
    waits = await _open_waits(tx, pool)
    for one, other in combinations(waits, 2):
        if await _can_be_paired(tx, one, other.owner) and await _can_be_paired(
            tx, other, one.owner
        ):
            await _close(tx, other, one.owner, await _pair(tx, one, other.owner, other.setup))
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
    waits = [wait for wait in listed if wait.status_at(tx.now) is InviteStatus.OPEN]
    pool.tokens = [wait.id for wait in waits]
    tx.save(pool)
    return waits


async def _can_be_paired(tx: Transaction, wait: Invite, guest: int) -> bool:
    host = await tx.load_or_new(Player, wait.owner)
    return host.reachable and not (
        await seating.limit_reached(tx, host.id, timed=wait.terms.control.timed)
        or await opponents.has_muted(tx, host.id, guest)
        or await opponents.has_muted(tx, guest, host.id)
    )


async def _pair(tx: Transaction, wait: Invite, guest: int, wanted: Setup) -> Table:
    """Start a match on the lesser of what the two have asked for."""
    own, length = wait.setup, min(wait.setup.length, wanted.length)
    cube, rated = own.cube and wanted.cube, own.rated and wanted.rated
    wait.setup = replace(wanted, length=length, cube=cube, rated=rated)
    players = [await tx.load_or_new(Player, each) for each in (wait.owner, guest)]
    table = await show_new(tx, await start_match(tx, wait.terms, *players, rated=rated))
    await _close(tx, wait, guest, table)
    return table


async def _close(tx: Transaction, wait: Invite, opponent: int, table: Table) -> None:
    wait.status, wait.guest, wait.table = InviteStatus.USED, opponent, table.id
    await invites.publish(tx, wait)
