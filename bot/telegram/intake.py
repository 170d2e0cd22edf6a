"""What polling and the webhook share: dropping floods, storing updates, and recording outages."""

from collections import Counter
from datetime import datetime

from bot import metrics
from bot.storage import Transaction, outages
from bot.telegram import inbox
from bot.telegram.updates import Json, indispensable, sender_id
from bot.timekeeping import Stopwatch, Time


class Intake:
    def __init__(self, time: Time, most_a_minute: int, line_of: inbox.LineOf) -> None:
        self._time, self._most, self._line_of = time, most_a_minute, line_of
        self._minute = 0
        self._counts: Counter[str] = Counter()
        self._asked = Stopwatch(time)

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

    def interrupted(self) -> bool:
        """Whether the worker has been interrupted since the last asking."""
        before, self._asked = self._asked, Stopwatch(self._time)
        return before.interrupted()

    async def end_outage(
        self, tx: Transaction, at: datetime | None = None, *, again: bool = False
    ) -> None:
        """Record an outage that lasted until `at`, by default now. `again` prolongs the last."""
        length = await outages.note_outage_over(tx, at or tx.now)
        if length and (length >= outages.LONG or not again):
            metrics.OUTAGES.inc()
            await tx.emit(outages.OutageOver())
