"""Reading a sent `.mat` file, which is done in a child process."""

from collections import OrderedDict

from bot.child_process import call_in_child
from bot.decoding import decode
from rules.mat_reader import BadMatchFile, MatchFile, read_match

READING_SECONDS = 10

_MOST_REMEMBERED = 8
_remembered = OrderedDict[str, MatchFile]()
"""The matches that were last read, by their text. A review asks for the same one with every tap."""


async def read_file(raw: bytes) -> str:
    """The text of a file that holds a match. Raises `BadMatchFile` or `ChildTooSlow`."""
    read: tuple[str, MatchFile] | BadMatchFile = await call_in_child(
        _decode_and_read, raw, seconds=READING_SECONDS
    )
    if isinstance(read, BadMatchFile):
        raise read
    _remember(*read)
    return read[0]


async def match_in(text: str) -> MatchFile:
    """The match in a text that `read_file` has given."""
    seconds = 2 * READING_SECONDS
    file = _remembered.get(text) or await call_in_child(read_match, text, seconds=seconds)
    _remember(text, file)
    return file


def _remember(text: str, file: MatchFile) -> None:
    _remembered[text] = file
    _remembered.move_to_end(text)
    if len(_remembered) > _MOST_REMEMBERED:
        _remembered.popitem(last=False)


def _decode_and_read(raw: bytes) -> tuple[str, MatchFile] | BadMatchFile:
    try:
        return (text := decode(raw)), read_match(text)
    except BadMatchFile as bad:
        return bad
