"""The page over HTTP, on the emulator's own port."""

import asyncio
from contextlib import suppress
from importlib.resources import files
from urllib.parse import quote

from aiohttp import web
from aiohttp.typedefs import Handler

from emulator import Emulator
from emulator.page.actions import ACTIONS, ActionRequest, Phone
from emulator.page.people import DemoPeople

_POLL_SECONDS = 20
_GATHERING_SECONDS = 0.04
"""One press makes a burst of changes, and the page would be sent every chat again for each."""
_TYPES = {"html": "text/html", "css": "text/css", "js": "text/javascript", "svg": "image/svg+xml"}
_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; frame-src http://127.0.0.1:*; "
    "frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
}


def add_page(telegram: Emulator, *, kept: bool = True, site: str = "") -> DemoPeople:
    """Add the page's routes, before the emulator starts.

    Unless `kept`, the page warns that nothing is stored. With a `site`, one more phone has no
    Telegram, and a browser open at that address.
    """
    page = _Page(DemoPeople(telegram), {"kept": kept, "site": site})
    telegram.app.middlewares.append(_own_page_only)
    telegram.app.add_routes(
        [
            web.get("/", _asset),
            web.get("/page/static/{name}", _asset),
            web.get("/page/state", page.state),
            web.get("/page/files/{id}", page.file),
            web.post("/page/actions/{name}", page.act),
        ]
    )
    return page.people


class _Page:
    def __init__(self, people: DemoPeople, setup: dict[str, object]) -> None:
        self.people = people
        self._setup = setup
        self._phones = [Phone(people, person) for person in people.users]

    async def state(self, request: web.Request) -> web.Response:
        """Answer with all the chats, waiting while there is nothing newer than `since`."""
        telegram = self.people.telegram
        if (since := request.query.get("since")) == str(telegram.version):
            with suppress(TimeoutError):
                await asyncio.wait_for(telegram.changed(), _POLL_SECONDS)
        if since:
            await asyncio.sleep(_GATHERING_SECONDS)
        return web.json_response(self.people.to_json() | self._setup)

    async def file(self, request: web.Request) -> web.Response:
        if (file := self.people.file(request.match_info["id"])) is None:
            raise web.HTTPNotFound
        headers = {"Cache-Control": "max-age=3600"}
        if file.kind == "photo":
            return web.Response(body=file.data, content_type="image/jpeg", headers=headers)
        headers["Content-Disposition"] = f"attachment; filename*=UTF-8''{quote(file.name, '')}"
        return web.Response(body=file.data, headers=headers)

    async def act(self, request: web.Request) -> web.Response:
        if (action := ACTIONS.get(request.match_info["name"])) is None:
            raise web.HTTPNotFound
        try:
            asked = ActionRequest.model_validate_json(await request.read())
            outcome = await action(self._phones[asked.person], asked)
        except ValueError as error:
            return web.json_response({"error": str(error)}, status=400)
        self.people.telegram.announce()
        return web.json_response(outcome or {})


async def _asset(request: web.Request) -> web.Response:
    name = request.match_info.get("name", "index.html")
    assets = files(__package__).joinpath("static").iterdir()
    if (asset := next((asset for asset in assets if asset.name == name), None)) is None:
        raise web.HTTPNotFound
    kind = _TYPES[name.rpartition(".")[2]]
    return web.Response(body=asset.read_bytes(), content_type=kind, charset="utf-8")


@web.middleware
async def _own_page_only(request: web.Request, handler: Handler) -> web.StreamResponse:
    """Refuse requests from other sites, which any open tab could send to loopback."""
    origin = request.headers.get("Origin", f"http://{request.host}")
    if request.url.host not in ("127.0.0.1", "localhost") or origin != f"http://{request.host}":
        raise web.HTTPForbidden(text="Open this page as 127.0.0.1 or localhost.")
    response = await handler(request)
    response.headers.update(_HEADERS)
    return response
