"""One reading of a match or a tournament for each change, shared by all its pages on a worker."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Collection, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from time import monotonic
from typing import Generic, TypeAlias, TypeVar

from bot.matches.changes import MatchChanges
from bot.storage import Transaction

log = logging.getLogger(__name__)

_REST, _LONGEST_REST_SECONDS = 50, 2

R = TypeVar("R")
Show: TypeAlias = Callable[[str, Collection[R], Transaction | None], Awaitable[None]]
"""Sends the subject with that id to each of its readers. A transaction that it is given has made
the newest change."""


@dataclass
class _Feed(Generic[R]):
    readers: set[R] = field(default_factory=set)
    behind: set[R] = field(default_factory=set)
    """The readers who have yet to be shown the subject as it stands."""
    wake: asyncio.Event = field(default_factory=asyncio.Event)
    task: asyncio.Task[None] | None = None
    committed: Transaction | None = None
    must_read: bool = False
    showing: bool = False

    def show_to(self, readers: Iterable[R], committed: Transaction | None = None) -> None:
        self.behind.update(readers)
        # A reading that is under way may come back with something newer than that transaction.
        self.must_read |= committed is None or self.showing
        self.committed = None if self.must_read else committed
        self.wake.set()


class Feeds(Generic[R]):
    def __init__(self, changes: MatchChanges, show: Show[R], *, rests: bool = False) -> None:
        """A feed that `rests` lets changes gather after a showing, the longer the more it took."""
        self._changes, self._show, self._rests = changes, show, rests
        self._feeds: dict[str, _Feed[R]] = {}

    @contextmanager
    def following(self, subject: str, reader: R) -> Iterator[None]:
        """Have the reader shown the subject now, and after every change until the block ends."""
        if (feed := self._feeds.get(subject)) is None:
            feed = self._feeds[subject] = _Feed()
            feed.task = asyncio.create_task(self._run(subject, feed))
        feed.readers.add(reader)
        feed.show_to([reader])
        try:
            yield
        finally:
            feed.readers.remove(reader)
            feed.behind.discard(reader)
            if not feed.readers and feed.task:
                feed.task.cancel()
                del self._feeds[subject]

    def refresh(self, subject: str, reader: R) -> None:
        self._feeds[subject].show_to([reader])

    async def _run(self, subject: str, feed: _Feed[R]) -> None:
        with self._changes.watch(subject, lambda tx: feed.show_to(feed.readers, tx)):
            while await feed.wake.wait():
                feed.wake.clear()
                readers, feed.behind = feed.behind, set()
                committed, feed.committed = feed.committed, None
                feed.must_read, feed.showing = False, True
                began = monotonic()
                try:
                    await self._show(subject, readers, committed)
                except Exception:
                    log.exception("Could not show %s on its pages", subject)
                committed, feed.showing = None, False
                if self._rests:
                    await asyncio.sleep(min(_REST * (monotonic() - began), _LONGEST_REST_SECONDS))
