"""Who sits at which table, and how many tables one person may have."""

from bot.locales import Translator
from bot.matches.refusals import CallerBusy, OpponentBusy, SeatLimit
from bot.matches.table import Table
from bot.storage import Record, Transaction
from bot.users import Caller, Player, guest_limits
from bot.users.guest_limits import Limited
from rules import Terms

MOST_MATCHES = 20

_TIMED_TABLES = "tables:timed"


class Seating(Record):
    kind = "seating"

    id: int
    tables: list[str] = []
    timed: str | None = None
    """The one timed match that the player may have: nobody can watch two clocks at once."""


async def timed_table(tx: Transaction, player_id: int) -> str | None:
    return (await tx.load_or_new(Seating, player_id)).timed


async def is_playing(tx: Transaction, player_id: int) -> bool:
    return bool((await tx.load_or_new(Seating, player_id)).tables)


async def tables_of(tx: Transaction, player_id: int) -> list[Table]:
    """The player's unfinished matches, oldest first."""
    seating = await tx.load_or_new(Seating, player_id)
    return await tx.load_all(Table, seating.tables)


async def timed_tables(tx: Transaction) -> list[str]:
    return [table_id.decode() for table_id in await tx.fetch("SMEMBERS", _TIMED_TABLES)]


async def limit_reached(tx: Transaction, player_id: int, *, timed: bool) -> SeatLimit | None:
    """What keeps the player from one more match, if anything does."""
    seating = await tx.load_or_new(Seating, player_id)
    if timed and seating.timed:
        return SeatLimit.ONE_TIMED_MATCH
    return SeatLimit.MOST_MATCHES if len(seating.tables) >= MOST_MATCHES else None


async def seat(tx: Transaction, table: Table) -> None:
    """Bring both players' seating up to date with the table."""
    running = table.live and table.timed and not table.adjournment
    tx.command("SADD" if running else "SREM", _TIMED_TABLES, table.id)
    for each in table.people:
        seating = await tx.load_or_new(Seating, table.players[each].id)
        seating.tables = [each for each in seating.tables if each != table.id]
        if table.live:
            seating.tables.append(table.id)
        if running or seating.timed == table.id:
            seating.timed = table.id if running else None
        tx.save(seating)


def limit_text(tr: Translator, limit: SeatLimit) -> str:
    if limit is SeatLimit.ONE_TIMED_MATCH:
        return tr("You are already in a timed match. Finish it first.")
    return tr("You are at the limit of {n} matches. Finish one first: /games", n=MOST_MATCHES)


async def require_free(caller: Caller, terms: Terms, opponent: Player | None = None) -> None:
    """Refuse unless the caller, and that opponent, can take a seat at one more such match. It
    counts against a guest's limit."""
    if limit := await limit_reached(caller.tx, caller.player.id, timed=terms.control.timed):
        raise CallerBusy(limit_text(caller.tr, limit))
    if opponent and await limit_reached(caller.tx, opponent.id, timed=terms.control.timed):
        busy = caller.tr("{name} is in another match now. Try again later.", name=opponent.name)
        raise OpponentBusy(busy)
    await guest_limits.spend(caller, Limited.MATCHES)
