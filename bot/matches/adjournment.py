"""Adjourning a match, which stops its clocks until both players ask to go on."""

from datetime import datetime, timedelta

from bot.matches import seating
from bot.matches.deadlines import READY_WAIT
from bot.matches.occasions import Occasion
from bot.matches.referee import Referee
from bot.matches.refusals import AlreadyWaiting, PlayerBusy, SeatLimit
from bot.matches.table import Adjournment
from bot.matches.table_events import Restored
from bot.storage import Transaction
from bot.storage.timers import AFTER_OLD_BACKUP, Timer
from rules import OutOfPlace, Seat


async def adjourn(referee: Referee, *, from_backup: bool = False) -> None:
    """Stop the match. Its players are free for another timed match meanwhile."""
    referee.table.adjournment = Adjournment(since=referee.tx.now, from_backup=from_backup)
    await seating.seat(referee.tx, referee.table)
    await referee.restart_turn()


async def resume(referee: Referee, seat: Seat, at: datetime) -> None:
    """Note that a player is back. The second to come back restarts the match.

    In a timed match the first must have come back lately, or they may have walked away again.
    """
    tx, table = referee.tx, referee.table
    if (adjournment := table.adjournment) is None:
        raise OutOfPlace("the match is not adjourned")
    if table.timed and await seating.timed_table(tx, table.players[seat].id):
        raise PlayerBusy(table.players[seat].id, SeatLimit.ONE_TIMED_MATCH)
    fresh = adjournment.back_at and at - adjournment.back_at < READY_WAIT
    waiting = adjournment.back if fresh or not table.timed else None
    if waiting is seat:
        raise AlreadyWaiting
    busy = table.timed and await seating.timed_table(tx, table.players[seat.other].id)
    if waiting is None or busy:
        adjournment.back, adjournment.back_at = seat, at
        await referee.show_change()
        await referee.call_player(seat.other, Occasion.RESUME)
        return
    table.adjournment = None
    await seating.seat(tx, table)
    await referee.restart_turn()
    await referee.call_to_start(seat.other, adjournment.back_at)


async def _adjourn_restored(tx: Transaction, table_id: str) -> None:
    """Adjourn a timed match that came from an old backup, since nobody is watching it.

    With no id, set this timer for every timed match.
    """
    if not table_id:
        for each in await seating.timed_tables(tx):
            RESTORED.set(tx, each, tx.now - timedelta(seconds=1))
        return
    if (referee := await Referee.at(tx, table_id)) is None:
        return
    table = referee.table
    if table.live and table.begun and not (table.computer or table.adjournment):
        await adjourn(referee, from_backup=True)
        await tx.emit(Restored(table))


RESTORED = Timer(AFTER_OLD_BACKUP, _adjourn_restored)
