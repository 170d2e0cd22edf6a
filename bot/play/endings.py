"""What follows a table's end: seats and room are freed, and a result is entered and announced."""

from collections.abc import Sequence

from bot import traces
from bot.play import positions, rooms, seating
from bot.play.slips import DueResult
from bot.play.tables import Table, expire_log, read_log
from bot.players import Player
from bot.record import ledger
from bot.store import Transaction
from rules import Action, BySeat


async def clear_away(tx: Transaction, table: Table, unlogged: Sequence[Action]) -> None:
    """`unlogged` are the actions of this transaction, which the stored log does not have yet."""
    table.adjournment = None
    await seating.seat(tx, table)
    await rooms.vacate(tx, table)
    expire_log(tx, table)
    positions.drop(tx, table)
    for seat in table.people:
        traces.note(tx, table.sitters[seat].id, table)
    if table.origin and not table.shared:
        DueResult(place=table.origin, table=table.id, timed=False).post(tx)
    if table.match.result:
        players = [await tx.load_or_new(Player, sitter.id) for sitter in table.sitters.values()]
        finished = ledger.Finished(
            id=table.id,
            match=table.match,
            actions=[*(action for action, _ in await read_log(tx, table)), *unlogged],
            games=table.games,
            players=BySeat(*players),
            rated=table.rated,
            computer=table.computer.level if table.computer else None,
            group=table.origin.chat_id if table.origin else None,
        )
        table.ratings = await ledger.enter(tx, finished)
