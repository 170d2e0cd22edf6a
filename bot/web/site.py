"""What all pages of a worker share."""

import secrets
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field
from datetime import datetime
from typing import TypeVar

from bot.matches.changes import MatchChanges
from bot.storage import Store, Transaction
from bot.users import Caller, Player
from bot.web.heartbeat import Heartbeat

T = TypeVar("T")


class PlayerErased(Exception):
    """The person behind an open page has erased their data."""


@dataclass
class Site:
    store: Store
    changes: MatchChanges
    worker: str = field(default_factory=lambda: secrets.token_hex(4))

    def __post_init__(self) -> None:
        self.links, self.heartbeat = self.store.links, Heartbeat(self.store, self.worker)

    async def as_caller(
        self, player_id: int, at: datetime, work: Callable[[Caller], Awaitable[T]]
    ) -> T:
        """Do what a player has asked for, in a transaction of its own."""

        async def call(tx: Transaction) -> T:
            if (player := await tx.load(Player, player_id)) is None:
                raise PlayerErased
            return await work(Caller(tx, player, at))

        await self.heartbeat.report_break()
        return await self.store.transact(call)
