"""What polling and the webhook share: dropping floods, storing updates, and recording outages."""

from collections import Counter
from collections.abc import Awaitable, Callable
from datetime import datetime

from bot import metrics
from bot.storage import outages
from bot.storage.store import Transaction
from bot.telegram import inbox
from bot.telegram.updates import Json, indispensable, sender_id
from bot.timekeeping import ClockReading, Time


class Intake:
    def __init__(
        self,
        most_a_minute: int,
        after_outage: Callable[[Transaction], Awaitable[None]],
        line_of: inbox.LineOf | None = None,
    ) -> None:
        self._most = most_a_minute
        self._after_outage = after_outage
        self._line_of = line_of
        self._minute = 0
        self._counts: Counter[str] = Counter()
        self._reading: ClockReading | None = None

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

    async def store(self, tx: Transaction, updates: list[Json], at: datetime) -> None:
        await inbox.receive(tx, updates, at, self._line_of)

    def interrupted(self, time: Time) -> bool:
        """Whether the worker has stalled, or the system clock has jumped, since the last asking."""
        now = time.reading()
        before, self._reading = self._reading or now._replace(stalls=0), now
        return now.interrupted_since(before)

    async def end_outage(
        self, tx: Transaction, at: datetime | None = None, *, again: bool = False
    ) -> None:
        """Record an outage that lasted until `at`, by default now. `again` prolongs the last."""
        length = await outages.note_outage_over(tx, at or tx.now)
        if length and (length >= outages.LONG or not again):
            metrics.OUTAGES.inc()
            await self._after_outage(tx)
