"""A picture as the list of what is pasted where, so that only a part of it need be painted."""

from collections.abc import Iterable
from itertools import count
from typing import NamedTuple, Protocol, TypeAlias

from PIL import Image

Source: TypeAlias = Image.Image | str

_serials = count()


class Canvas(Protocol):
    """A collage, or an image."""

    def paste(self, im: Source, box: tuple[int, int], mask: Image.Image | None = None) -> None: ...


class Piece(NamedTuple):
    source: Source
    left: int
    top: int
    mask: Image.Image | None
    size: tuple[int, int]
    fingerprint: int
    """A key that is equal for pieces that paint the same pixels."""


class Collage:
    """A list of pasted images. An image must never change once it has been pasted."""

    def __init__(self, ground: Image.Image, pieces: Iterable[Piece] = ()) -> None:
        self.ground = ground
        self.pieces = list(pieces)

    def paste(self, im: Source, box: tuple[int, int], mask: Image.Image | None = None) -> None:
        shape = mask if isinstance(im, str) else im
        assert shape
        fingerprint = hash((serial(shape), im if isinstance(im, str) else None, box))
        self.pieces.append(Piece(im, *box, mask, shape.size, fingerprint))

    def paint(self) -> Image.Image:
        return self.part(0, 0, *self.ground.size)

    def part(self, left: int, top: int, right: int, bottom: int) -> Image.Image:
        image = self.ground.crop((left, top, right, bottom))
        for source, x, y, mask, (width, height), _ in self.pieces:
            if left - width < x < right and top - height < y < bottom:
                image.paste(source, (x - left, y - top, x - left + width, y - top + height), mask)
        return image


def serial(image: Image.Image) -> int:
    """A number for an image. Unlike `id`, it is never given to another one."""
    number: int = vars(image).setdefault("serial", next(_serials))
    return number
