"""What all pages of a worker share."""

import secrets
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field
from datetime import datetime
from typing import TypeVar

from bot.batches import Batches
from bot.matches.changes import MatchChanges
from bot.storage import Store, Transaction
from bot.users import Caller
from bot.web.heartbeat import Heartbeat
from bot.web.visitors import Visitor

T = TypeVar("T")
_ACTIONS_SECONDS, _REPORTS_SECONDS = 0.03, 0.3


class SignedOut(Exception):
    """The person behind an open page has erased their data, or its session has ended."""


@dataclass
class Site:
    store: Store
    changes: MatchChanges
    worker: str = field(default_factory=lambda: secrets.token_hex(4))

    def __post_init__(self) -> None:
        self.links, self.heartbeat = self.store.links, Heartbeat(self.store, self.worker)
        self.actions, self.reports = Batches(_ACTIONS_SECONDS), Batches(_REPORTS_SECONDS)
        """What players do on their pages, and the pages' word of what they show or have thrown."""

    async def as_caller(
        self, visitor: Visitor, at: datetime, work: Callable[[Caller], Awaitable[T]]
    ) -> T:
        """Do what a player has asked for, in a transaction that also checks who they are."""

        async def call(tx: Transaction) -> T:
            if (player := await visitor.player(tx)) is None:
                raise SignedOut
            return await work(Caller(tx, player, at))

        return await self.transact(call)

    async def transact(self, work: Callable[[Transaction], Awaitable[T]]) -> T:
        """A transaction that is not charged for a break which the worker has just had."""
        await self.heartbeat.report_break()
        return await self.store.transact(work)
