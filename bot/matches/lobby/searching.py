"""Find an opponent: pairs people who wait for the same game and clock."""

from dataclasses import replace
from datetime import timedelta
from itertools import combinations

from bot.matches import opponents, seating
from bot.matches.deadlines import READY_WAIT
from bot.matches.lobby import invites, inviting, seek_alerts
from bot.matches.lobby.invites import Invite, InviteChannel, InviteStatus
from bot.matches.lobby.match_setup import Setup
from bot.matches.start import show_new, start_match
from bot.matches.table import Table
from bot.storage import Place, Record, Timer, Transaction
from bot.users import Caller, Player
from rules import Variant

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
    seek_alerts.SEND.set(tx, wait.id, tx.now + seek_alerts.AFTER)
    return wait


async def take(caller: Caller, token: str) -> Table:
    """Play someone who is waiting, on their terms. A refusal leaves out their name.

    Asked twice, it gives the same match.
    """
    tx, tr, me = caller.tx, caller.tr, caller.player
    wait = await tx.load(Invite, token)
    if not (wait and wait.channel is InviteChannel.POOL):
        raise caller.stale_button()
    if wait.owner == me.id and wait.status_at(caller.at) is InviteStatus.OPEN:
        raise tr.refusal("This is your own challenge. Wait for an opponent.")
    if wait.guest == me.id and (table := await tx.load(Table, wait.table or "")) and table.live:
        return table
    if wait.status_at(caller.at) is not InviteStatus.OPEN or not await _can_be_paired(
        tx, wait, me.id
    ):
        raise tr.refusal("That player is not free any more.")
    await seating.require_free(caller, wait.terms)
    return await _pair(tx, wait, me.id, wait.setup)


async def open_searches(tx: Transaction) -> list[Invite]:
    """Those of every pool, only to be shown."""
    pools = await tx.peek_all(Pool, [f"{v}:{tempo}" for v in Variant for tempo in v.rules.tempos])
    listed = await tx.peek_all(Invite, [token for each in pools for token in each.tokens])
    return [each for each in listed if each.status_at(tx.now) is InviteStatus.OPEN]


async def _pair_waiting(tx: Transaction, pool_id: str) -> None:
    """Pair two who wait side by side, since one was busy when the other came."""
    pool = await tx.load_or_new(Pool, pool_id)
    waits = await _open_waits(tx, pool)
    for one, other in combinations(waits, 2):
        if await _can_be_paired(tx, one, other.owner) and await _can_be_paired(
            tx, other, one.owner
        ):
            await _pair(tx, one, other.owner, other.setup, other)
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
    muted = await opponents.either_has_muted(tx, wait.owner, guest)
    return not muted and await inviting.is_waiting(tx, wait)


async def _pair(
    tx: Transaction, wait: Invite, guest: int, wanted: Setup, theirs: Invite | None = None
) -> Table:
    """Start a match on the lesser of what the two have asked for, and close their searches."""
    own, length = wait.setup, min(wait.setup.length, wanted.length)
    cube, rated = own.cube and wanted.cube, own.rated and wanted.rated
    wait.setup = replace(wanted, length=length, cube=cube, rated=rated)
    players = [await tx.load_or_new(Player, each) for each in (wait.owner, guest)]
    table = await start_match(tx, wait.terms, *players, rated=rated)
    await _close(tx, wait, guest, table)
    if theirs:
        await _close(tx, theirs, wait.owner, table)
    await inviting.leave_lobby(tx, table)
    return await show_new(tx, table)


async def _close(tx: Transaction, wait: Invite, opponent: int, table: Table) -> None:
    wait.status, wait.guest, wait.table = InviteStatus.USED, opponent, table.id
    await invites.publish(tx, wait)
