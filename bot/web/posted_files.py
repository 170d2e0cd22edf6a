"""A form that is posted with a file."""

from typing import NamedTuple

from aiohttp import BodyPartReader, web
from multidict import MultiDict

_MOST_FIELDS = 8
_LONGEST_FIELD = 1000


class PostedFile(NamedTuple):
    name: str
    content: bytes
    """That of a file which is too large is cut short, somewhere past the page's limit."""


class PostedForm(NamedTuple):
    fields: MultiDict[str]
    file: PostedFile | None = None


async def read_multipart(request: web.Request, largest_file: int) -> PostedForm:
    """The fields up to the first file, and that file. Raises `ValueError` for a broken form."""
    fields, parts = MultiDict[str](), await request.multipart()
    while len(fields) < _MOST_FIELDS and isinstance(part := await parts.next(), BodyPartReader):
        if part.filename is not None:
            return PostedForm(fields, PostedFile(part.filename, await _read(part, largest_file)))
        if len(value := await _read(part, _LONGEST_FIELD)) > _LONGEST_FIELD:
            raise ValueError("a field is too long")
        fields.add(part.name or "", value.decode())
    return PostedForm(fields)


async def _read(part: BodyPartReader, most: int) -> bytes:
    content = bytearray()
    while len(content) <= most and not part.at_eof():
        content += await part.read_chunk()
    return bytes(content)
