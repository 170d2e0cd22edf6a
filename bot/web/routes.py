"""Everything under /app/: the documents, the files, the socket, and the headers of them all."""

from collections.abc import Callable, Iterable

from aiohttp import web

from bot.web import assets, diagrams
from bot.web.documents import Documents
from bot.web.site import Site
from bot.web.socket_route import SocketRoute

_WEB_CLIENTS = "https://web.telegram.org https://webk.telegram.org https://weba.telegram.org"


class Routes:
    def __init__(self, site: Site, features: Iterable[Callable[[Documents], None]]) -> None:
        self.site, self._documents, self._socket = site, Documents(site), SocketRoute(site)
        for add_pages in features:
            add_pages(self._documents)

    def add_to(self, app: web.Application) -> None:
        app.router.add_get("/app/static/{name}", assets.respond)
        app.router.add_get(diagrams.PATH, diagrams.respond)
        app.router.add_get("/app/socket", self._socket.serve)
        self._documents.add_to(app)
        app.on_response_prepare.append(self._guard)
        app.on_shutdown.append(self._socket.close_all)

    async def _guard(self, request: web.Request, response: web.StreamResponse) -> None:
        if not request.path.startswith("/app/"):
            return
        origin = self.site.links.origin
        # Only the demo has a plain address, and it shows the page in a frame of its own.
        local = "http://127.0.0.1:* http://localhost:*"
        parents = _WEB_CLIENTS if origin.startswith("https") else local
        response.headers.setdefault("X-Robots-Tag", "noindex")
        response.headers.update(
            {
                "Content-Security-Policy": "default-src 'none'; script-src 'self'; "
                "style-src 'self'; img-src 'self'; manifest-src 'self'; worker-src 'self'; "
                f"connect-src 'self' ws{origin.removeprefix('http')}; "
                f"base-uri 'none'; form-action 'self'; frame-ancestors {parents}",
                # With no-referrer, a form would not name its origin.
                "Referrer-Policy": "same-origin",
                "Service-Worker-Allowed": "/app/",
                "X-Content-Type-Options": "nosniff",
            }
        )
