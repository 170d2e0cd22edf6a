"""Those who have chosen "Hide me". Nothing that strangers can see names them."""

from collections.abc import Collection

from bot.history.player_stats import PlayerStats
from bot.storage.store import Transaction
from bot.users.players import Player


async def hidden_among(tx: Transaction, players: Collection[Player]) -> set[int]:
    """The ids of those of the players who hide."""
    stats = await tx.peek_all(PlayerStats, [player.handle for player in players if player.handle])
    return {each.player for each in stats if each.hidden}
