"""Notices that a match has changed: from this worker's commits at once, and others' by Redis."""

import asyncio
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TypeAlias

from bot.storage import Store, Transaction
from bot.storage.channels import listen
from bot.storage.commit import CHANGES

OnChange: TypeAlias = Callable[[Transaction | None], None]
"""It is given the transaction if this worker has just committed it. Otherwise it must read."""


class MatchChanges:
    """One worker's end of the notices."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self._watchers: defaultdict[str, set[OnChange]] = defaultdict(set)
        self._wanted = asyncio.Event()
        self._own_to_come = 0
        """How many of Redis's next notices are of this worker's own commit."""
        store.followers.append(self._wake)

    @contextmanager
    def watch(self, table_id: str, on_change: OnChange) -> Iterator[None]:
        """Call the function now, and whenever the match may have changed until the block ends."""
        on_change(None)
        self._watchers[table_id].add(on_change)
        self._wanted.set()
        try:
            yield
        finally:
            self._watchers[table_id].remove(on_change)
            if not self._watchers[table_id]:
                del self._watchers[table_id]

    async def run(self) -> None:
        """Deliver notices until cancelled. A worker subscribes only once it has had a watcher."""
        await self._wanted.wait()
        channels = CHANGES, self._store.own_channel
        await listen(self._store.redis, channels, self._hear, on_subscribed=self._wake_all)

    def _hear(self, message: str) -> None:
        if message.startswith("#"):
            self._own_to_come = int(message[1:])
        elif self._own_to_come:
            self._own_to_come -= 1
        else:
            self._wake(message)

    def _wake(self, table_id: str, committed: Transaction | None = None) -> None:
        for on_change in self._watchers.get(table_id, ()):
            on_change(committed)

    def _wake_all(self) -> None:
        """Redis does not keep the notices that were sent while nobody was subscribed."""
        self._own_to_come = 0
        for table_id in self._watchers:
            self._wake(table_id)
