"""What follows a match's end: the seats are freed, the result is entered, the owner is told."""

from bot.history import results
from bot.matches import computer_load, fair_play, open_games, seating
from bot.matches.action_log import expire_log, read_log
from bot.matches.table import Table
from bot.storage import Transaction
from bot.storage.records import NewerFormat
from bot.users import Player, data_index
from rules import BySeat


async def finish_table(tx: Transaction, table: Table) -> None:
    table.adjournment = None
    await seating.seat(tx, table)
    expire_log(tx, table)
    fair_play.drop(tx, table)
    open_games.drop(tx, table)
    computer_load.drop(tx, table)
    for seat in table.people:
        data_index.note(tx, table.players[seat].id, table)
    if table.match.result and not table.match.terms.start:
        await _enter_result(tx, table)
    if owner := table.owner:
        if owner.kind not in tx.store.owners:
            raise NewerFormat(f"the owner of match {table.id} is of the unknown kind {owner.kind}")
        await tx.store.owners[owner.kind](tx, owner, table)


async def _enter_result(tx: Transaction, table: Table) -> None:
    players = [await tx.load_or_new(Player, seated.id) for seated in table.players.values()]
    finished = results.Finished(
        id=table.id,
        match=table.match,
        actions=[action for action, _ in await read_log(tx, table)],
        games=table.games,
        players=BySeat(*players),
        rated=table.rated,
        computer=table.computer.level if table.computer else None,
        group=table.origin.chat_id if table.origin else None,
    )
    table.ratings = await results.enter(tx, finished)
