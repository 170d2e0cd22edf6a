"""Word to the screens that the lobby looks different."""

from bot.matches.open_games import LOBBY
from bot.storage import Transaction
from bot.storage.channels import announce


class LobbyChanged:
    """The event that who is looking for a game may have changed."""


async def note_change(tx: Transaction) -> None:
    announce(tx, LOBBY)
    await tx.emit(LobbyChanged())
