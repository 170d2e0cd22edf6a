"""The site's files, and its pictures: the empty board, the icon and a link's preview."""

import asyncio
import gzip
from functools import cache
from hashlib import blake2b
from importlib.resources import files
from typing import NamedTuple

from aiohttp import web

from rendering import EventCard, Theme, render_card
from rendering.board import empty_board
from rendering.icon import render_icon

_TYPES = {"css": "text/css", "js": "text/javascript", "json": "application/manifest+json"}


class Asset(NamedTuple):
    kind: str
    body: bytes
    packed: bytes | None
    etag: str


async def respond(request: web.Request) -> web.Response:
    if (found := (await asyncio.to_thread(_assets)).get(request.match_info["name"])) is None:
        raise web.HTTPNotFound
    return send(request, found)


def send(request: web.Request, asset: Asset) -> web.Response:
    headers = {"ETag": asset.etag, "Cache-Control": "no-cache", "Vary": "Accept-Encoding"}
    if request.headers.get("If-None-Match") == asset.etag:
        return web.Response(status=304, headers=headers)
    body = asset.body
    if asset.packed and "gzip" in request.headers.get("Accept-Encoding", ""):
        body, headers["Content-Encoding"] = asset.packed, "gzip"
    return web.Response(body=body, headers=headers | {"Content-Type": asset.kind})


def asset(kind: str, body: bytes) -> Asset:
    packed = gzip.compress(body) if kind.startswith("text") else None
    return Asset(kind, body, packed, f'W/"{blake2b(body, digest_size=8).hexdigest()}"')


@cache
def _assets() -> dict[str, Asset]:
    texts = {
        file.name: asset(f"{kind}; charset=utf-8", file.read_bytes())
        for file in files(__package__).joinpath("static").iterdir()
        if (kind := _TYPES.get(file.name.rpartition(".")[2]))
    }
    pictures = {f"{theme}.jpg": empty_board(theme) for theme in Theme}
    pictures["preview.jpg"] = render_card(EventCard("", "", "Нарды · Nardy", "", ()))
    icons = {"icon.png": asset("image/png", render_icon())}
    return texts | icons | {name: asset("image/jpeg", body) for name, body in pictures.items()}
