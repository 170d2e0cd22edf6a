"""Encodes a picture within Telegram's limit for unthrottled uploads."""

from io import BytesIO

from PIL import Image

SIZE_LIMIT = 100_000
"""Above this many bytes, Telegram spaces out uploads that have the same size."""


def _table(base: int, slope: int, coarseness: float) -> list[int]:
    steps = (base + slope * (row + column) for row in range(8) for column in range(8))
    return [min(255, round(step * coarseness)) for step in steps]


# The standard tables suit photographs. On a board these plain ramps, for luma and chroma, give
# about the same error in fewer bytes. The first pair is meant to fit any board.
_TABLES = [[_table(12, 7, scale), _table(12, 14, scale)] for scale in (1, 1.25, 2, 5, 22)]


def encode(image: Image.Image) -> bytes:
    """A JPEG, made coarser only if that is what it takes to stay under the size limit."""
    for tables in _TABLES:
        buffer = BytesIO()
        image.save(buffer, "JPEG", qtables=tables, subsampling="4:2:0")
        if buffer.tell() < SIZE_LIMIT:
            break
    return buffer.getvalue()


def encode_in_tiles(image: Image.Image, blocks: int) -> bytes:
    """A JPEG of the finest quality, with a restart marker after every so many 16-pixel blocks."""
    buffer = BytesIO()
    image.save(
        buffer, "JPEG", qtables=_TABLES[0], subsampling="4:2:0", restart_marker_blocks=blocks
    )
    return buffer.getvalue()
