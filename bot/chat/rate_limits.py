"""How much one person may send in a minute."""

from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum

from bot.storage import Transaction

_LEAST_RATE = 60
_PRESSES_PER_MESSAGE = 3


class Traffic(StrEnum):
    """Kinds of update. Each has its own limit, so that other buttons never cost a player a move."""

    MESSAGES = "messages"
    PRESSES = "presses"
    MOVES = "moves"


@dataclass(frozen=True)
class Allowance:
    key: str
    spent: int
    left: int
    """Zero for the first update over the limit, and negative after it."""

    @classmethod
    async def of(
        cls, tx: Transaction, sender: int, traffic: Traffic, at: datetime, private_rate: int
    ) -> "Allowance":
        """What a sender has left this minute. The limit follows how fast the bot can answer."""
        limit = max(private_rate, _LEAST_RATE)
        if traffic is not Traffic.MESSAGES:
            limit *= _PRESSES_PER_MESSAGE
        key = f"flood:{sender}:{traffic}:{int(at.timestamp()) // 60}"
        spent = int(await tx.read(key) or 0)
        return cls(key, spent, limit - spent)

    def spend(self, tx: Transaction) -> None:
        tx.command("SET", self.key, self.spent + 1, "EX", 120)


def most_updates(private_rate: int) -> int:
    """The most updates stored for a sender in a minute: a little over all their limits together."""
    return max(private_rate, _LEAST_RATE) * (2 + 2 * _PRESSES_PER_MESSAGE)
