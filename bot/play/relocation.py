"""A match whose group or server has changed under it moves on, or waits for its players."""

from datetime import timedelta

from bot.chat.visit import Declined, Visit
from bot.history.player_stats import GroupAlias
from bot.matches import seating
from bot.matches.deadlines import READY_WAIT
from bot.matches.referee import Referee
from bot.matches.table import Adjournment, BoardMessage, Notice
from bot.play import group_boards
from bot.storage.places import Place
from bot.storage.store import Transaction
from bot.storage.timers import AFTER_OLD_BACKUP, Timer
from bot.users.players import Player
from rules import Seat


async def follow_group(tx: Transaction, old_id: int, new_id: int) -> None:
    """A group has become a supergroup, which has a new id and no topics yet."""
    tx.save(GroupAlias(id=new_id, first=old_id))
    for referee in await _referees(tx, old_id):
        table, place = referee.table, Place(new_id)
        table.origin = place
        if await group_boards.occupy(tx, place, table):
            await group_boards.vacate(tx, table)
            table.boards = [BoardMessage(place=place, seat=None)]
            await referee.restart_turn()
        else:
            await go_private(referee)


async def leave_group(tx: Transaction, chat_id: int) -> None:
    for referee in await _referees(tx, chat_id):
        await go_private(referee)


async def go_private(referee: Referee) -> None:
    """The clock waits for the players, unless it is relaxed and both can be told."""
    tx, table = referee.tx, referee.table
    await group_boards.vacate(tx, table)
    table.boards, table.moved = table.private_boards(), True
    players = [await tx.load_or_new(Player, sitter.id) for sitter in table.sitters.values()]
    if table.begun and (table.timed or not all(player.reachable for player in players)):
        table.adjournment = Adjournment(since=tx.now)
        await seating.seat(tx, table)
    await referee.restart_turn()


async def resume(visit: Visit, referee: Referee, seat: Seat) -> None:
    """The second player to ask restarts the match, if the first cannot have wandered off."""
    tx, tr, table = visit.tx, visit.tr, referee.table
    if (adjournment := table.adjournment) is None:
        raise Declined(tr("The game has moved on since that button."))
    if table.timed and await seating.timed_table(tx, visit.player.id):
        raise Declined(tr("You are already in a timed match. Finish it first."))
    fresh = adjournment.back_at and visit.at - adjournment.back_at < READY_WAIT
    waiting = adjournment.back if fresh or not table.timed else None
    if waiting is seat:
        raise Declined(tr("Waiting for your opponent."))
    busy = table.timed and await seating.timed_table(tx, table.sitters[seat.other].id)
    if waiting is None or busy:
        adjournment.back, adjournment.back_at = seat, visit.at
        referee.redraw(*table.boards)
        referee.notify(seat.other, Notice.RESUME)
        return
    table.adjournment = None
    await seating.seat(tx, table)
    await referee.restart_turn()


async def _referees(tx: Transaction, chat_id: int) -> list[Referee]:
    tables = await group_boards.tables_in(tx, chat_id)
    return [referee for each in tables if (referee := await Referee.at(tx, each))]


async def _await_players(tx: Transaction, table_id: str) -> None:
    """Nobody is watching a match from an old backup, and it may have been finished since."""
    if not table_id:
        for each in await seating.timed_tables(tx):
            RESTORED.set(tx, each, tx.now - timedelta(seconds=1))
        return
    if (referee := await Referee.at(tx, table_id)) is None:
        return
    table = referee.table
    if table.live and table.begun and not (table.computer or table.adjournment):
        await group_boards.vacate(tx, table)
        table.boards = table.private_boards() if table.shared else table.boards
        table.adjournment = Adjournment(since=tx.now, from_backup=True)
        await seating.seat(tx, table)
        await referee.restart_turn()
        for board in table.boards:
            referee.repost(board)


RESTORED = Timer(AFTER_OLD_BACKUP, _await_players)
