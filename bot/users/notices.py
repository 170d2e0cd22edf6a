"""Telling a person something. The core says what happened, and each screen words it."""

from bot.storage import Transaction
from bot.users.players import Player


class Notice:
    """The base of the values that say what has happened."""


async def tell(tx: Transaction, person: int, notice: Notice) -> None:
    """Have every screen deliver a notice in its own way, once the transaction commits."""
    await tx.emit(notice, await tx.load_or_new(Player, person))
