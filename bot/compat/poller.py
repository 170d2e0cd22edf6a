"""`Poller.run`, which took an HTTP session of its own."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from bot.telegram.poller import Poller


async def run(self: "Poller", session: object) -> None:
    await self.poll_forever()
