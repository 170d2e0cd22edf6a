"""What follows a table's end: seats and room are freed, and a result is entered and announced."""

from collections.abc import Sequence

from bot.history import results
from bot.matches import fair_play, seating
from bot.matches.table import Table, expire_log, read_log
from bot.play import group_boards
from bot.play.board_requests import DueResult
from bot.storage.store import Transaction
from bot.users import data_index
from bot.users.players import Player
from rules import Action, BySeat


async def finish_table(tx: Transaction, table: Table, unlogged: Sequence[Action]) -> None:
    """`unlogged` are the actions of this transaction, which the stored log does not have yet."""
    table.adjournment = None
    await seating.seat(tx, table)
    await group_boards.vacate(tx, table)
    expire_log(tx, table)
    fair_play.drop(tx, table)
    for seat in table.people:
        data_index.note(tx, table.sitters[seat].id, table)
    if table.origin and not table.shared:
        DueResult(place=table.origin, table=table.id, timed=False).post(tx)
    if table.match.result:
        players = [await tx.load_or_new(Player, sitter.id) for sitter in table.sitters.values()]
        finished = results.Finished(
            id=table.id,
            match=table.match,
            actions=[*(action for action, _ in await read_log(tx, table)), *unlogged],
            games=table.games,
            players=BySeat(*players),
            rated=table.rated,
            computer=table.computer.level if table.computer else None,
            group=table.origin.chat_id if table.origin else None,
        )
        table.ratings = await results.enter(tx, finished)
