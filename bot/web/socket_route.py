"""The one socket that every live page uses. Its first message names the page."""

import asyncio
from collections import Counter
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from functools import partial

from aiohttp import WSCloseCode, web
from pydantic import ValidationError

from bot.links import BOARD_LINK, PageKind
from bot.locales import Language, Translator
from bot.users import Player, sessions
from bot.web.feeds import Feeds
from bot.web.launch_data import launch_token
from bot.web.lobby_feed import LobbyPage, show_lobby
from bot.web.match_feed import show_match
from bot.web.match_page import MatchPage
from bot.web.messages import Hello
from bot.web.one_device_page import OneDevicePage
from bot.web.person_feed import PersonPage, show_person
from bot.web.site import SignedOut, Site
from bot.web.sockets import PageSocket
from bot.web.tournament_page import TournamentPage, show_tournament
from bot.web.visitors import Visitor, is_foreign
from bot.web.words import words

MOST_SOCKETS = 5000
MOST_ANONYMOUS = 3000
"""Fewer than all, so that watchers always leave room for players."""
MOST_OF_ONE_PERSON = 8
MOST_OF_ONE_NETWORK = 400
"""Of guests."""

_HELLO_SECONDS = 10


class SocketRoute:
    def __init__(self, site: Site) -> None:
        self.site = site
        self._matches = Feeds[MatchPage](site.changes, partial(show_match, site))
        self._tournaments = Feeds[TournamentPage](
            site.changes, partial(show_tournament, site), rests=True
        )
        self._people = Feeds[PersonPage](site.changes, partial(show_person, site))
        self._lobby = Feeds[LobbyPage](site.changes, partial(show_lobby, site), rests=True)
        self._sockets: set[PageSocket] = set()
        self._open = Counter[int | str | None]()
        """By account and by network. None stands for all who are not signed in."""

    async def serve(self, request: web.Request) -> web.WebSocketResponse:
        if is_foreign(request, self.site.links.origin):
            raise web.HTTPForbidden
        if len(self._sockets) >= MOST_SOCKETS:
            raise web.HTTPServiceUnavailable
        socket = PageSocket(request)
        await socket.ws.prepare(request)
        self._sockets.add(socket)
        writing, code = asyncio.create_task(socket.write()), WSCloseCode.OK
        try:
            code = await self._greet(request, socket)
        except (ValidationError, TypeError, TimeoutError):
            code = WSCloseCode.POLICY_VIOLATION
        finally:
            self._sockets.remove(socket)
            writing.cancel()
        await socket.flush()
        await socket.ws.close(code=code)
        return socket.ws

    async def close_all(self, _: web.Application) -> None:
        closing = (socket.ws.close(code=WSCloseCode.SERVICE_RESTART) for socket in self._sockets)
        with suppress(TimeoutError):
            async with asyncio.timeout(1):
                await asyncio.gather(*closing)

    async def _greet(self, request: web.Request, socket: PageSocket) -> WSCloseCode:
        hello = Hello.model_validate_json(await socket.ws.receive_str(timeout=_HELLO_SECONDS))
        visitor = Visitor.of(request, self.site.store, hello.launch, hello.language)
        player = await self.site.store.transact(visitor.player)
        tr = player.tr if player else Translator(visitor.language or Language.RUSSIAN)
        limits: dict[int | str | None, int] = (
            {player.id: MOST_OF_ONE_PERSON} if player else {None: MOST_ANONYMOUS}
        )
        if player and player.guest:
            limits[visitor.network] = MOST_OF_ONE_NETWORK
        if any(self._open[each] >= most for each, most in limits.items()):
            return WSCloseCode.TRY_AGAIN_LATER
        socket.send(words(tr))
        if player and visitor.launch:
            token = launch_token(self.site.links, visitor.launch, self.site.store.time.now())
            socket.send({"type": "launch", "token": token})
        try:
            with self._counted([*limits]):
                return await self._serve_page(socket, hello.path, visitor, player, tr)
        except SignedOut:
            chat = self._way_to_chat(hello.path) if visitor.in_telegram else None
            socket.send({"type": "gone", "text": visitor.signed_out_text(tr), "chat": chat})
            return WSCloseCode.OK

    def _way_to_chat(self, path: str) -> str:
        """The link that brings a button for this page, or else the menu."""
        links = self.site.links
        match links.read(path):
            case (PageKind.MATCH, table_id):
                return links.to_bot(f"{BOARD_LINK}-{table_id}")
        return links.to_bot("go-menu")

    async def _serve_page(
        self, socket: PageSocket, path: str, visitor: Visitor, player: Player | None, tr: Translator
    ) -> WSCloseCode:
        site, target = self.site, self.site.links.read(path)
        if (visitor.in_telegram and not visitor.launch) or (path == "/app/" and not player):
            raise SignedOut
        with ExitStack() as following:
            if player:
                page = PersonPage(socket, visitor, player.id, path)
                following.enter_context(self._people.following(sessions.subject(player.id), page))
            match target:
                case (PageKind.MATCH, table_id):
                    account = player.id if player else None
                    await MatchPage(site, socket, table_id, visitor, account, tr).serve(
                        self._matches
                    )
                case (PageKind.TOURNAMENT, tournament_id):
                    await TournamentPage(socket, tr).serve(self._tournaments, tournament_id)
                case (PageKind.ONE_DEVICE, match_id):
                    await OneDevicePage(site, socket, match_id, tr).serve()
                case None if path == "/app/lobby":
                    await LobbyPage(socket, tr, player).serve(self._lobby)
                case None if path == "/app/":  # which stands for any document
                    await socket.answer_pings()
                case _:
                    return WSCloseCode.POLICY_VIOLATION
        return WSCloseCode.OK

    @contextmanager
    def _counted(self, under: list[int | str | None]) -> Iterator[None]:
        self._open.update(under)
        try:
            yield
        finally:
            self._open.subtract(under)
            for each in [each for each in under if not self._open[each]]:
                del self._open[each]
