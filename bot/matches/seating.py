"""Who sits at which table, and how many tables one person may have."""

from bot.locales import Translator
from bot.matches.table import Table
from bot.storage.records import Record
from bot.storage.store import Transaction
from bot.users.players import Player

MOST_MATCHES = 20

_TIMED_TABLES = "tables:timed"


class Seating(Record):
    kind = "seating"

    id: int
    tables: list[str] = []
    timed: str | None = None
    """Nobody can watch two clocks at once."""


async def timed_table(tx: Transaction, player_id: int) -> str | None:
    return (await tx.load_or_new(Seating, player_id)).timed


async def tables_of(tx: Transaction, player_id: int) -> list[Table]:
    """The player's unfinished matches, oldest first."""
    seating = await tx.load_or_new(Seating, player_id)
    return await tx.load_all(Table, seating.tables)


async def timed_tables(tx: Transaction) -> list[str]:
    return [table_id.decode() for table_id in await tx.fetch("SMEMBERS", _TIMED_TABLES)]


async def why_not_me(tx: Transaction, player: Player, *, timed: bool) -> str:
    """What keeps the player from one more match, in words for them. Empty if nothing does."""
    seating, tr = await tx.load_or_new(Seating, player.id), player.tr
    if timed and seating.timed:
        return tr("You are already in a timed match. Finish it first.")
    if len(seating.tables) >= MOST_MATCHES:
        return tr("You are at the limit of {n} matches. Finish one first: /games", n=MOST_MATCHES)
    return ""


async def why_not_them(tx: Transaction, tr: Translator, player: Player, *, timed: bool) -> str:
    """The same in words for the would-be opponent."""
    if await why_not_me(tx, player, timed=timed):
        return tr("{name} is in another match now. Try again later.", name=player.name)
    return ""


async def seat(tx: Transaction, table: Table) -> None:
    """Bring both players' seating up to date with the table."""
    running = table.live and table.timed and not table.adjournment
    tx.command("SADD" if running else "SREM", _TIMED_TABLES, table.id)
    for each in table.people:
        seating = await tx.load_or_new(Seating, table.sitters[each].id)
        seating.tables = [each for each in seating.tables if each != table.id]
        if table.live:
            seating.tables.append(table.id)
        if running or seating.timed == table.id:
            seating.timed = table.id if running else None
        tx.save(seating)
