"""What polling and the webhook share: dropping floods, and recording outages."""

from collections import Counter
from collections.abc import Awaitable, Callable
from datetime import datetime

from bot import metrics
from bot.storage import outages
from bot.storage.store import Transaction
from bot.telegram.updates import Json, indispensable, sender_id
from bot.timekeeping import to_millis


class Intake:
    def __init__(
        self, most_a_minute: int, after_outage: Callable[[Transaction], Awaitable[None]]
    ) -> None:
        self._most = most_a_minute
        self._after_outage = after_outage
        self._minute = 0
        self._counts: Counter[str] = Counter()

    def admit(self, updates: list[Json], at: datetime) -> list[Json]:
        """The updates to store: all but those of a sender who is far past every limit."""
        if (minute := int(at.timestamp()) // 60) != self._minute:
            self._minute, self._counts = minute, Counter()
        admitted = []
        for update in updates:
            self._counts[sender := sender_id(update)] += 1
            if self._counts[sender] <= self._most or indispensable(update):
                admitted.append(update)
        metrics.FLOODED.inc(len(updates) - len(admitted))
        return admitted

    async def end_outage(self, tx: Transaction) -> None:
        if to_millis(await outages.last_heard(tx)):
            metrics.OUTAGES.inc()
        await outages.note_outage_over(tx, tx.now)
        await self._after_outage(tx)
