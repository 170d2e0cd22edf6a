"""Notices that a match has changed, which reach every worker through Redis."""

import asyncio
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from bot.storage import Store
from bot.storage.channels import CHANGES, listen


class MatchChanges:
    """One worker's end of the notices. They carry no state: a watcher reads the newest view."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self._watchers: defaultdict[str, set[Callable[[], None]]] = defaultdict(set)
        self._wanted = asyncio.Event()

    @contextmanager
    def watch(self, table_id: str, on_change: Callable[[], None]) -> Iterator[None]:
        """Call the function now, and whenever the match may have changed until the block ends."""
        on_change()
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
        await listen(self._store.redis, CHANGES, self._wake, on_subscribed=self._wake_all)

    def _wake(self, table_id: str) -> None:
        for on_change in self._watchers.get(table_id, ()):
            on_change()

    def _wake_all(self) -> None:
        """Redis does not keep the notices that were sent while nobody was subscribed."""
        for table_id in self._watchers:
            self._wake(table_id)
