"""The names behind the handles that finished matches hold."""

from collections.abc import Sequence

from bot.history.player_stats import COMPUTERS, PlayerStats
from bot.locales import Translator
from bot.storage.store import Transaction
from bot.users.names import computer_name
from bot.users.players import Player


async def names_of(tx: Transaction, tr: Translator, handles: Sequence[str]) -> list[str]:
    stats = await tx.load_all(PlayerStats, handles)
    players = {p.handle: p.name for p in await tx.load_all(Player, [c.player for c in stats])}
    players |= {handle: computer_name(tr, level) for level, handle in COMPUTERS.items()}
    return [players.get(handle) or tr("Deleted player") for handle in handles]
