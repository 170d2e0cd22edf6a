"""A picture as the list of what is pasted where, so that only a part of it need be painted."""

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
    """Equal for pieces that paint the same pixels."""

    def paint(self, image: Image.Image, left: int, top: int) -> None:
        """`left` and `top` are where the image lies in the picture."""
        x, y = self.left - left, self.top - top
        right, bottom = x + self.size[0], y + self.size[1]
        if right > 0 and bottom > 0 and x < image.width and y < image.height:
            image.paste(self.source, (x, y, right, bottom), self.mask)


class Collage:
    """What is pasted must never change afterwards."""

    def __init__(self, ground: Image.Image) -> None:
        self.ground = ground
        self.pieces: list[Piece] = []

    def paste(self, im: Source, box: tuple[int, int], mask: Image.Image | None = None) -> None:
        shape = mask if isinstance(im, str) else im
        assert shape
        fingerprint = hash((serial(shape), im if isinstance(im, str) else None, box))
        self.pieces.append(Piece(im, *box, mask, shape.size, fingerprint))

    def paint(self) -> Image.Image:
        image = self.ground.copy()
        for piece in self.pieces:
            piece.paint(image, 0, 0)
        return image


def serial(image: Image.Image) -> int:
    """Unlike `id`, it is not given to another image once this one is gone."""
    number: int = vars(image).setdefault("serial", next(_serials))
    return number
