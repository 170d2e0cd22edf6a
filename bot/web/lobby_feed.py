"""What an open page of the lobby is sent: word that it should look again."""

from collections.abc import Collection

from bot.long_loops import with_pauses
from bot.web.sockets import SENT_AT_ONCE, PageSocket


async def show_lobby(_: str, pages: Collection[PageSocket], __: object) -> None:
    """Each reader has a lobby of their own, since mutes differ."""
    async for page in with_pauses(pages, SENT_AT_ONCE):
        page.send({"type": "lobby"})
