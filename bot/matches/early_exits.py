"""What it would cost a player to leave a rated match before both have chosen a move."""

from bot.history.player_stats import PlayerStats
from bot.history.results import free_exits
from bot.matches.action_log import read_log
from bot.matches.table import Table
from bot.storage import Transaction
from bot.users import Player
from rules import Move


async def free_exits_left(tx: Transaction, table: Table, player: Player) -> int | None:
    """How often the player may still leave such a match unrated. None if this is no longer one."""
    if not (table.live and table.rated) or await _both_have_moved(tx, table):
        return None
    stats = await tx.peek_all(PlayerStats, [player.handle]) if player.handle else []
    return free_exits(stats[0].left_early if stats else [], tx.now)


async def _both_have_moved(tx: Transaction, table: Table) -> bool:
    if table.both_moved or not table.begun:
        return table.both_moved
    return len({each.seat for each, _ in await read_log(tx, table) if isinstance(each, Move)}) == 2
