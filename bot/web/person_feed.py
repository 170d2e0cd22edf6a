"""What any open page of a signed-in person is sent: their newest notice, whenever it may differ."""

from collections.abc import Collection
from dataclasses import dataclass

from aiohttp import WSCloseCode

from bot.storage import Transaction
from bot.web.messages import Json
from bot.web.notices import inbox
from bot.web.site import Site
from bot.web.sockets import PageSocket
from bot.web.visitors import Visitor


@dataclass(eq=False)
class PersonPage:
    socket: PageSocket
    visitor: Visitor
    account: int
    path: str


async def show_person(site: Site, _: str, pages: Collection[PersonPage], __: object) -> None:
    """A page whose session has ended or is now another account's is dropped, and so reconnects."""
    for page in pages:

        async def read(tx: Transaction, page: PersonPage = page) -> Json | None:
            player = await page.visitor.player(tx)
            tx.roll_back()
            if player is None or player.id != page.account:
                return None
            notices = await inbox.read(tx, player)
            unseen = (
                {"number": entry.number, "text": text, "path": entry.path, "opens": entry.opens}
                for entry, text in notices
                if not entry.seen and entry.path != page.path
            )
            return {"type": "person", "notice": next(unseen, None)}

        if message := await site.store.look(read):
            page.socket.send(message)
        elif not page.visitor.in_telegram:
            await page.socket.ws.close(code=WSCloseCode.SERVICE_RESTART)
