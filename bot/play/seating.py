"""Who sits at which table. Nobody plays two timed matches at once."""

from bot.play.tables import Table
from bot.store import Record, Transaction

_TIMED_TABLES = "tables:timed"


class Seating(Record):
    kind = "seating"

    id: int
    timed: str | None = None


async def timed_table(tx: Transaction, player_id: int) -> str | None:
    return (await tx.load_or_new(Seating, player_id)).timed


async def timed_tables(tx: Transaction) -> list[str]:
    return [table_id.decode() for table_id in await tx.fetch("SMEMBERS", _TIMED_TABLES)]


async def sit_down(tx: Transaction, table: Table) -> None:
    tx.command("SADD", _TIMED_TABLES, table.id)
    for sitter in table.sitters.values():
        seating = await tx.load_or_new(Seating, sitter.id)
        seating.timed = table.id
        tx.save(seating)


async def stand_up(tx: Transaction, table: Table) -> None:
    tx.command("SREM", _TIMED_TABLES, table.id)
    for sitter in table.sitters.values():
        seating = await tx.load_or_new(Seating, sitter.id)
        seating.timed = None
        tx.save(seating)
