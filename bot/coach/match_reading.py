"""Reading a sent match file, which is done in a child process."""

from collections import OrderedDict

from bot.child_process import call_in_child
from bot.decoding import decode
from bot.match_formats import XG_SIGNATURE
from rules.mat_reader import read_match
from rules.recorded_match import BadMatchFile, Fault, MatchFile
from rules.sgf_reader import is_sgf, read_sgf, without_analysis

READING_SECONDS = 10

_LONGEST_TEXT = 200_000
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
    file = _remembered.get(text) or await call_in_child(_read, text, seconds=seconds)
    _remember(text, file)
    return file


def _remember(text: str, file: MatchFile) -> None:
    _remembered[text] = file
    _remembered.move_to_end(text)
    if len(_remembered) > _MOST_REMEMBERED:
        _remembered.popitem(last=False)


def _decode_and_read(raw: bytes) -> tuple[str, MatchFile] | BadMatchFile:
    if raw.startswith(XG_SIGNATURE):
        return BadMatchFile(Fault.XG_FORMAT)
    text = without_analysis(text) if is_sgf(text := decode(raw)) else text
    try:
        file = _read(text)
    except BadMatchFile as bad:
        return bad
    if file.stopped and file.stopped.fault in (Fault.TOO_LONG, Fault.SECOND_MATCH):
        text = "\n".join(text.split("\n")[: file.stopped.line])
    return (text, file) if len(text) <= _LONGEST_TEXT else BadMatchFile(Fault.TOO_LONG)


def _read(text: str) -> MatchFile:
    return read_sgf(text) if is_sgf(text) else read_match(text)
