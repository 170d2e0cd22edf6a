"""What all pages of a worker share."""

import secrets
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from typing import TypeVar

from redis import RedisError

from bot.chat.page_links import PageLinks
from bot.chat.visit import Visit
from bot.matches.changes import MatchChanges
from bot.matches.page_presence import Service, note_serving
from bot.settings import Settings
from bot.storage.places import Place
from bot.storage.store import Store, Transaction
from bot.users.players import Player

T = TypeVar("T")

_BEAT = timedelta(seconds=1)
_BREAK_SECONDS = 2.5


@dataclass
class Site:
    settings: Settings
    store: Store
    changes: MatchChanges
    links: PageLinks
    bot_username: str = ""
    """Empty until Telegram has been reached."""
    worker: str = field(default_factory=lambda: secrets.token_hex(4))

    async def as_visit(
        self, player_id: int, at: datetime, work: Callable[[Visit], Awaitable[T]]
    ) -> T:
        """Do something in a transaction as if the player had asked in their private chat."""

        async def visit(tx: Transaction) -> T:
            player = await tx.load_or_new(Player, player_id)
            return await work(
                Visit(tx, self.settings, self.bot_username, player, Place(player_id), at)
            )

        return await self.store.transact(visit)

    async def keep_alive(self) -> None:
        """Say every second that this worker serves its pages, and since when without a break."""
        time = self.store.time
        since, pulse, setting = time.now(), time.pulse(), time.setting()

        async def beat(tx: Transaction) -> None:
            nonlocal since
            if time.pulse() - pulse > _BREAK_SECONDS or abs(time.setting() - setting) > 0.5:
                since = tx.now
            note_serving(tx, self.worker, Service(since, tx.now))

        while True:
            began = time.pulse(), time.setting()
            with suppress(RedisError):
                await self.store.transact(beat)
                pulse, setting = began
            await time.wait(time.now() + _BEAT)
