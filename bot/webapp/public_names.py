"""Names on pages that anyone with the link can open."""

from bot.history.player_stats import PlayerStats
from bot.storage.store import Transaction
from bot.users.players import Player


async def hidden_accounts(tx: Transaction, accounts: list[int]) -> set[int]:
    """Those of the people who have chosen to stay out of /top. Pages do not name them either."""
    handles = [player.handle for player in await tx.load_all(Player, accounts) if player.handle]
    return {stats.player for stats in await tx.load_all(PlayerStats, handles) if stats.hidden}
