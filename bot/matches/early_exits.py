"""What it would cost a player to leave a rated match before both have chosen a move."""

from bot.history.player_stats import PlayerStats
from bot.history.results import free_exits
from bot.matches.action_log import read_log
from bot.matches.table import Table
from bot.storage import Transaction
from bot.users import Player
from rules import BySeat, Move


async def free_exits_left(
    tx: Transaction, table: Table, players: BySeat[Player]
) -> BySeat[int | None]:
    """How often each player may still leave such a match unrated. None if this is no longer one."""
    if not (table.live and table.rated) or await _both_have_moved(tx, table):
        return BySeat(None, None)
    handles = [each.handle for each in players.values() if each.handle]
    used = {stats.id: stats.left_early for stats in await tx.peek_all(PlayerStats, handles)}
    return BySeat(*(free_exits(used.get(p.handle or "", []), tx.now) for p in players.values()))


async def _both_have_moved(tx: Transaction, table: Table) -> bool:
    if table.both_moved or not table.begun:
        return table.both_moved
    return len({each.seat for each, _ in await read_log(tx, table) if isinstance(each, Move)}) == 2
