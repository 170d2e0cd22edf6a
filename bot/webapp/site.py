"""What all pages of a worker share."""

import secrets
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field
from datetime import datetime
from typing import TypeVar

from bot.chat.page_links import PageLinks
from bot.chat.visit import Visit
from bot.matches.changes import MatchChanges
from bot.settings import Settings
from bot.storage.places import Place
from bot.storage.store import Store, Transaction
from bot.users.players import Player
from bot.webapp.heartbeat import Heartbeat

T = TypeVar("T")


class PlayerErased(Exception):
    """The person behind an open page has erased their data."""


@dataclass
class Site:
    settings: Settings
    store: Store
    changes: MatchChanges
    links: PageLinks
    bot_username: str = ""
    """Empty until Telegram has been reached for the first time ever."""
    worker: str = field(default_factory=lambda: secrets.token_hex(4))

    def __post_init__(self) -> None:
        self.heartbeat = Heartbeat(self.store, self.worker)

    async def as_visit(
        self, player_id: int, at: datetime, work: Callable[[Visit], Awaitable[T]]
    ) -> T:
        """Do something in a transaction as if the player had asked in their private chat."""

        async def visit(tx: Transaction) -> T:
            if (player := await tx.load(Player, player_id)) is None:
                raise PlayerErased
            return await work(
                Visit(tx, self.settings, self.bot_username, player, Place(player_id), at)
            )

        await self.heartbeat.report_break()
        return await self.store.transact(visit)
