"""Owners: whatever started a match and must hear how it ended, such as a tournament."""

from collections.abc import Awaitable, Callable
from typing import TypeAlias

from bot.matches.table import Owner, Table
from bot.storage.records import NewerFormat
from bot.storage.store import Transaction

OnEnd: TypeAlias = Callable[[Transaction, Owner, Table], Awaitable[None]]
"""Called in the transaction that ends the match, so what it writes there counts exactly once.

The table has either `match.result` or `closure`, and both players are free for another match.
"""

REGISTERED: dict[str, OnEnd] = {}


def register(kind: str, on_end: OnEnd) -> None:
    REGISTERED[kind] = on_end


async def report_end(tx: Transaction, table: Table) -> None:
    """Call the table's owner. A worker that does not know its kind leaves the match unfinished."""
    if (owner := table.owner) is None:
        return
    if owner.kind not in REGISTERED:
        raise NewerFormat(f"the owner of match {table.id} is of the unknown kind {owner.kind}")
    await REGISTERED[owner.kind](tx, owner, table)
