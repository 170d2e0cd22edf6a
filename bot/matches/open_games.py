"""The timed games that the lobby offers to watch: its own, and those of the club's tournaments."""

from bot.matches.table import Table
from bot.storage import Transaction
from bot.storage.channels import announce
from bot.timekeeping import to_millis

LOBBY = "lobby"
"""The name under which changes to the lobby are announced."""

_KEY = "lobby:games"
"""Their ids, by when they were opened."""


def add(tx: Transaction, table: Table) -> None:
    table.listed = True
    tx.command("ZADD", _KEY, to_millis(tx.now), table.id)
    announce(tx, LOBBY)


def drop(tx: Transaction, table: Table) -> None:
    if table.listed:
        tx.command("ZREM", _KEY, table.id)
        announce(tx, LOBBY)


async def latest(tx: Transaction, most: int) -> list[Table]:
    ids = [each.decode() for each in await tx.fetch("ZREVRANGE", _KEY, 0, most - 1)]
    return [each for each in await tx.peek_all(Table, ids) if each.live and not each.adjournment]
