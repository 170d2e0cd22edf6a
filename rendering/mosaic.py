"""Encodes a collage from cached pieces of JPEG.

Restart markers cut a JPEG into tiles that are coded apart from each other. Most tiles of a board
have been seen before, so only the new ones are painted and encoded. The result decodes to the same
pixels as the whole picture encoded at once.
"""

import re
from collections.abc import Collection, Iterable, Iterator
from functools import cache, lru_cache
from itertools import groupby
from typing import NamedTuple

from PIL import Image

from rendering.collage import Collage, serial
from rendering.jpeg import SIZE_LIMIT, encode, encode_in_tiles
from rendering.layout import HEIGHT, WIDTH

_BLOCKS = 4
_TILE_WIDTH, _TILE_HEIGHT = 16 * _BLOCKS, 16
_COLUMNS, _ROWS = -(-WIDTH // _TILE_WIDTH), -(-HEIGHT // _TILE_HEIGHT)
_MOST_TILES = 25_000
"""How many tiles each of the cache's two generations holds. Both take about 15 MB."""
_MOST_GROUNDS = 128

_RESTART = re.compile(b"\xff[\xd0-\xd7]")
_MARKERS = [bytes((0xFF, 0xD0 + n % 8)) for n in range(_COLUMNS * _ROWS - 1)] + [b"\xff\xd9"]


class _Ground(NamedTuple):
    """The board with the pieces that run right across it."""

    tiles: list[bytes]
    keys: list[int]
    """A key for each tile, equal for tiles with the same pixels on this ground or another."""


_grounds: dict[int, _Ground] = {}
_recent: dict[int, bytes] = {}
_older: dict[int, bytes] = {}


def encode_collage(collage: Collage) -> bytes:
    ground = _ground(collage)
    tiles, keys, changed = ground.tiles.copy(), ground.keys.copy(), set[int]()
    for piece in collage.pieces:
        under, fingerprint = _under(piece.left, piece.top, piece.size), piece.fingerprint
        # A band is part of the ground, unless it covers something.
        if piece.size[0] == WIDTH:
            under = changed.intersection(under)
        changed.update(under)
        for tile in under:
            keys[tile] = hash((keys[tile], fingerprint))
    missing = []
    for tile in changed:
        if coded := _recent.get(key := keys[tile]):
            tiles[tile] = coded
        elif coded := _older.get(key):
            tiles[tile] = _recent[key] = coded
        else:
            missing.append(tile)
    for tile, coded in _encode_tiles(collage, missing):
        tiles[tile] = _recent[keys[tile]] = coded + _MARKERS[tile]
    _age()
    jpeg = b"".join([_header(), *tiles])
    return jpeg if len(jpeg) < SIZE_LIMIT else encode(collage.paint())


@lru_cache(maxsize=4096)
def _under(left: int, top: int, size: tuple[int, int]) -> Collection[int]:
    """The tiles that a piece touches."""
    right, bottom = min(left + size[0], WIDTH) - 1, min(top + size[1], HEIGHT) - 1
    columns = range(max(left, 0) // _TILE_WIDTH, right // _TILE_WIDTH + 1)
    rows = range(max(top, 0) // _TILE_HEIGHT, bottom // _TILE_HEIGHT + 1)
    return tuple(row * _COLUMNS + column for row in rows for column in columns)


def _encode_tiles(collage: Collage, tiles: list[int]) -> Iterable[tuple[int, bytes]]:
    """Encode tiles at one go, stacked into one narrow image."""
    if not tiles:
        return ()
    order = sorted(tiles, key=lambda tile: (tile % _COLUMNS, tile))
    stack, filled = Image.new("RGB", (_TILE_WIDTH, _TILE_HEIGHT * len(order)), None), 0
    for run in _runs(order):
        row, column = divmod(run[0], _COLUMNS)
        left, top = column * _TILE_WIDTH, row * _TILE_HEIGHT
        part = collage.part(left, top, left + _TILE_WIDTH, top + _TILE_HEIGHT * len(run))
        _repeat_edges(part, WIDTH - left, HEIGHT - top)
        stack.paste(part, (0, filled))
        filled += part.height
    return zip(order, _split(encode_in_tiles(stack, _BLOCKS))[1], strict=True)


def _runs(order: list[int]) -> Iterator[list[int]]:
    """Tiles that lie one under another."""
    for _, run in groupby(enumerate(order), key=lambda pair: pair[1] - pair[0] * _COLUMNS):
        yield [tile for _, tile in run]


def _repeat_edges(part: Image.Image, width: int, height: int) -> None:
    """Fill a tile beyond the picture's last column and row, as an encoder does."""
    if width < part.width:
        column = part.crop((width - 1, 0, width, part.height))
        part.paste(
            column.resize((part.width - width, part.height), Image.Resampling.NEAREST), (width, 0)
        )
    if height < part.height:
        row = part.crop((0, height - 1, part.width, height))
        part.paste(
            row.resize((part.width, part.height - height), Image.Resampling.NEAREST), (0, height)
        )


def _ground(collage: Collage) -> _Ground:
    bands = [piece for piece in collage.pieces if piece.size[0] == WIDTH]
    board = serial(collage.ground)
    name = hash((board, *(band.fingerprint for band in bands)))
    if (ground := _grounds.get(name)) is None:
        if len(_grounds) >= _MOST_GROUNDS:
            del _grounds[next(iter(_grounds))]
        coded = _split(encode_in_tiles(Collage(collage.ground, bands).paint(), _BLOCKS))[1]
        keys = [hash((board, tile)) for tile in range(len(coded))]
        for band in bands:
            for tile in _under(band.left, band.top, band.size):
                keys[tile] = hash((keys[tile], band.fingerprint))
        ground = _grounds[name] = _Ground(list(map(bytes.__add__, coded, _MARKERS)), keys)
    return ground


@cache
def _header() -> bytes:
    return _split(encode_in_tiles(Image.new("RGB", (WIDTH, HEIGHT)), _BLOCKS))[0]


def _split(jpeg: bytes) -> tuple[bytes, list[bytes]]:
    """The header, and the coded tiles without their markers."""
    at, marker = 2, 0
    while marker != 0xDA:
        marker, at = jpeg[at + 1], at + 2 + int.from_bytes(jpeg[at + 2 : at + 4])
    return jpeg[:at], _RESTART.split(jpeg[at:-2])


def _age() -> None:
    global _recent, _older
    if len(_recent) > _MOST_TILES:
        _recent, _older = {}, _recent
