"""One reading of a match or a tournament for each change, shared by all its pages on a worker."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Collection, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Generic, TypeAlias, TypeVar

from bot.matches.changes import MatchChanges

log = logging.getLogger(__name__)

R = TypeVar("R")
Show: TypeAlias = Callable[[str, Collection[R]], Awaitable[None]]
"""Reads the subject with that id, and sends it to each of its readers."""


@dataclass
class _Feed(Generic[R]):
    changed: asyncio.Event
    readers: set[R] = field(default_factory=set)
    task: asyncio.Task[None] | None = None


class Feeds(Generic[R]):
    def __init__(self, changes: MatchChanges, show: Show[R]) -> None:
        self._changes, self._show = changes, show
        self._feeds: dict[str, _Feed[R]] = {}

    @contextmanager
    def following(self, subject: str, reader: R) -> Iterator[None]:
        """Have the reader shown the subject now, and after every change until the block ends."""
        if (feed := self._feeds.get(subject)) is None:
            feed = self._feeds[subject] = _Feed(asyncio.Event())
            feed.task = asyncio.create_task(self._run(subject, feed))
        feed.readers.add(reader)
        feed.changed.set()
        try:
            yield
        finally:
            feed.readers.remove(reader)
            if not feed.readers and feed.task:
                feed.task.cancel()
                del self._feeds[subject]

    def refresh(self, subject: str) -> None:
        self._feeds[subject].changed.set()

    async def _run(self, subject: str, feed: _Feed[R]) -> None:
        with self._changes.watch(subject) as feed.changed:
            while await feed.changed.wait():
                feed.changed.clear()
                try:
                    await self._show(subject, [*feed.readers])
                except Exception:
                    log.exception("Could not show %s on its pages", subject)
