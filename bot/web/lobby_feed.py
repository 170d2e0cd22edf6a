"""Keeping the open pages of the lobby up to date, with one reading for all of them.

A page is sent each list that has changed for its reader. It fetches the whole document only when
the reader's own part has changed, or the next online tournament has.
"""

import re
from collections.abc import Collection
from dataclasses import dataclass, field
from datetime import datetime
from typing import NamedTuple

from pydantic_core import to_json

from bot.locales import Language, Translator
from bot.long_loops import with_pauses
from bot.matches.lobby.listing import Listing, Lists, Reader
from bot.matches.open_games import LOBBY
from bot.matches.opponents import KnownOpponents
from bot.matches.seating import Seating
from bot.storage import Transaction
from bot.tournaments.next_online import next_online
from bot.users import Player
from bot.web.documents import new_nonce, templates
from bot.web.feeds import Feeds
from bot.web.messages import PageAction
from bot.web.pages.lobby import list_values
from bot.web.site import Site
from bot.web.sockets import SENT_AT_ONCE, PageSocket

_FETCHES_A_SECOND = 50
"""How fast the pages may come for the document when all of them must."""
_NONCE = "\0"
"""Stands for a stranger's nonce. No name can hold it."""


class _Own(NamedTuple):
    """What only the document shows of a reader."""

    searches: list[str]
    here_until: datetime | None
    timed_table: str | None


class _Reading(NamedTuple):
    listing: Listing
    event: object
    muted: dict[int, list[int]]
    timed_tables: dict[int, str | None]


@dataclass(eq=False)
class LobbyPage:
    socket: PageSocket
    tr: Translator
    player: Player | None
    lists: dict[str, str] = field(default_factory=dict)
    """The HTML that it was last sent, by the id of its element."""
    known: tuple[_Own, object] | None = None
    """The reader's own part and the tournament, when it was last looked at."""

    async def serve(self, feeds: Feeds["LobbyPage"]) -> None:
        with feeds.following(LOBBY, self):
            async for text in self.socket.received():
                if PageAction.model_validate_json(text).action == "fetched":
                    self.lists = {}  # the document's may be older or newer
                    feeds.refresh(LOBBY, self)
                else:
                    self.socket.send({"type": "pong"})


async def show_lobby(site: Site, _: str, pages: Collection[LobbyPage], __: object) -> None:
    accounts = [*{page.player.id for page in pages if page.player}]

    async def read(tx: Transaction) -> _Reading:
        event = await next_online(tx)
        return _Reading(
            await Listing.load(tx, with_games=True),
            event and (event.id, event.details, event.started, event.can_be_joined),
            {each.id: each.muted for each in await tx.peek_all(KnownOpponents, accounts)},
            {each.id: each.timed for each in await tx.peek_all(Seating, accounts)},
        )

    listing, event, muted, timed_tables = await site.store.look(read)
    shown: dict[tuple[Language, Reader, bool, bool], dict[str, str]] = {}
    rendered: dict[tuple[Language, Lists, bool, bool], dict[str, str]] = {}
    async for page in with_pauses(pages, SENT_AT_ONCE):
        me, tr = page.player.id if page.player else 0, page.tr
        own = _Own(listing.searches_of(me), listing.here_until(me), timed_tables.get(me))
        reader, searching = listing.reader(me, muted.get(me, ())), bool(own.searches)
        if (lists := shown.get(kind := (tr.language, reader, searching, not me))) is None:
            look = tr.language, listing.shown_to(tr, reader), searching, not me
            if look not in rendered:
                rendered[look] = _render(site, *look)
            lists = shown[kind] = rendered[look]
        _send(page, lists, site.store.time.now())
        if page.known and page.known != (own, event):
            seconds = 0 if page.known[0] != own else len(pages) / _FETCHES_A_SECOND
            page.socket.send({"type": "lobby", "within": seconds})
        page.known = own, event


def _render(
    site: Site, language: Language, lists: Lists, searching: bool, stranger: bool
) -> dict[str, str]:
    values = list_values(Translator(language), site.links, lists, searching=searching)
    values |= {"tr": Translator(language), "nonce": _NONCE * stranger}
    macros = vars(templates().get_template("lobby_lists.html").make_module(values))
    parts = {"offers": "offers", "people": "free", "watched": "games"}
    return {part: re.sub(r"\n\s*", "\n", macros[name]()) for part, name in parts.items()}


def _send(page: LobbyPage, lists: dict[str, str], now: datetime) -> None:
    before, page.lists = {} if page.socket.holds("lists") else page.lists, lists
    if changed := {part: html for part, html in lists.items() if before.get(part) != html}:
        if "offers" in changed and not page.player:
            changed["offers"] = changed["offers"].replace(_NONCE, new_nonce(now))
        page.socket.send_encoded("lists", to_json({"type": "lists", "html": changed}))
