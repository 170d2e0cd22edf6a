"""Everything under /app/: the page, its files, and the socket that any of its screens uses."""

import asyncio
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import partial

from aiogram.utils.web_app import WebAppUser
from aiohttp import WSCloseCode, web
from pydantic import ValidationError

from bot.links import PageKind
from bot.locales import Language, Translator
from bot.storage import Transaction
from bot.storage.revocations import Revoked
from bot.users.players import Player, recognise
from bot.web import assets
from bot.web.feeds import Feeds
from bot.web.home_page import serve_home
from bot.web.launch_data import launched_by
from bot.web.match_page import MatchPage, show_match
from bot.web.messages import Hello
from bot.web.site import PlayerErased, Site
from bot.web.sockets import PageSocket
from bot.web.tournament_page import TournamentPage, show_tournament
from bot.web.words import words

MOST_SOCKETS = 5000
MOST_ANONYMOUS = 3000
"""Fewer than all, so that watchers always leave room for players."""
MOST_OF_ONE_PERSON = 8

_HELLO_SECONDS = 10


class Routes:
    def __init__(self, site: Site) -> None:
        self.site = site
        self._matches = Feeds[MatchPage](site.changes, partial(show_match, site))
        self._tournaments = Feeds[TournamentPage](site.changes, partial(show_tournament, site))
        self._sockets: set[PageSocket] = set()
        self._by_account = Counter[int | None]()

    def add_to(self, app: web.Application) -> None:
        for path in ("/app/", "/app/{kind:[mt]}/{link}"):
            app.router.add_get(path, self._page)
        app.router.add_get("/app/static/{name}", self._file)
        app.router.add_get("/app/socket", self._socket)
        app.on_shutdown.append(self._close_sockets)

    async def _page(self, request: web.Request) -> web.Response:
        if request.match_info and not self.site.links.read(request.path):
            raise web.HTTPNotFound(text="Такой страницы нет. / There is no such page.")
        return self._guarded(await assets.respond(request, "index.html"))

    async def _file(self, request: web.Request) -> web.Response:
        return self._guarded(await assets.respond(request, request.match_info["name"]))

    def _guarded(self, response: web.Response) -> web.Response:
        origin = self.site.links.origin
        # Only the demo has a plain address, and it shows the page in a frame of its own.
        local = "http://127.0.0.1:* http://localhost:*"
        parents = "https://web.telegram.org" if origin.startswith("https") else local
        response.headers.update(
            {
                "Content-Security-Policy": "default-src 'none'; script-src 'self'; "
                "style-src 'self'; img-src 'self'; "
                f"connect-src 'self' ws{origin.removeprefix('http')}; "
                f"base-uri 'none'; form-action 'none'; frame-ancestors {parents}",
                "Referrer-Policy": "no-referrer",
                "X-Content-Type-Options": "nosniff",
                "X-Robots-Tag": "noindex",
            }
        )
        return response

    async def _socket(self, request: web.Request) -> web.WebSocketResponse:
        if request.headers.get("Origin", self.site.links.origin) != self.site.links.origin:
            raise web.HTTPForbidden
        if len(self._sockets) >= MOST_SOCKETS:
            raise web.HTTPServiceUnavailable
        socket = PageSocket()
        await socket.ws.prepare(request)
        self._sockets.add(socket)

        async def write() -> None:
            await socket.write()
            # A page that does not read would keep a polite close waiting too.
            if request.transport:
                request.transport.abort()

        writing, code = asyncio.create_task(write()), WSCloseCode.OK
        try:
            code = await self._serve(socket)
        except (ValidationError, TypeError, TimeoutError):
            code = WSCloseCode.POLICY_VIOLATION
        finally:
            self._sockets.remove(socket)
            writing.cancel()
        with suppress(ConnectionError, TimeoutError):
            await socket.flush()
        await socket.ws.close(code=code)
        return socket.ws

    async def _serve(self, socket: PageSocket) -> WSCloseCode:
        site, token = self.site, self.site.store.settings.require_token()
        hello = Hello.model_validate_json(await socket.ws.receive_str(timeout=_HELLO_SECONDS))
        user = launched_by(token, hello.launch, site.store.time.now()) if hello.launch else None
        player = await site.store.transact(lambda tx: _player_of(tx, user)) if user else None
        tr = player.tr if player else Translator(Language.of_client(hello.language))
        account, target = player.id if player else None, site.links.read(hello.path)
        if self._by_account[account] >= (MOST_OF_ONE_PERSON if account else MOST_ANONYMOUS):
            return WSCloseCode.TRY_AGAIN_LATER
        socket.send(words(tr))
        try:
            with self._counted(account):
                match target:
                    case None if user and not player:
                        raise PlayerErased
                    case _ if not user and (hello.launch or hello.path == "/app/"):
                        text = tr("Open this page again from the bot's chat.")
                        socket.send({"type": "gone", "text": text})
                    case (PageKind.MATCH, table_id):
                        await MatchPage(site, socket, table_id, account, tr).serve(self._matches)
                    case (PageKind.TOURNAMENT, tournament_id):
                        await TournamentPage(socket, tr).serve(self._tournaments, tournament_id)
                    case None if account and hello.path == "/app/":
                        await serve_home(site, socket, account)
                    case _:
                        return WSCloseCode.POLICY_VIOLATION
        except PlayerErased:
            text = tr("Your data is erased. To begin afresh, send /start in the bot's chat.")
            socket.send({"type": "gone", "text": text})
        return WSCloseCode.OK

    @contextmanager
    def _counted(self, account: int | None) -> Iterator[None]:
        self._by_account[account] += 1
        try:
            yield
        finally:
            self._by_account[account] -= 1
            if not self._by_account[account]:
                del self._by_account[account]

    async def _close_sockets(self, _: web.Application) -> None:
        closing = (socket.ws.close(code=WSCloseCode.SERVICE_RESTART) for socket in self._sockets)
        with suppress(TimeoutError):
            async with asyncio.timeout(1):
                await asyncio.gather(*closing)


async def _player_of(tx: Transaction, user: WebAppUser) -> Player | None:
    """None for someone who has erased their data. Their page may only have been left open."""
    if await tx.load(Player, user.id) is None and await Revoked.ACCOUNT.holds(tx, user.id):
        return None
    return await recognise(tx, user)
