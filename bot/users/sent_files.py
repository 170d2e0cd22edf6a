"""What the jobs that read people's files share."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from typing import NamedTuple, TypeAlias

from pydantic import BaseModel

from bot.locales import Translator
from bot.users.notices import Notice
from bot.users.players import Player

LARGEST_SENT = 2_000_000
"""No larger file is fetched. A match that GNU Backgammon has analysed may come near it."""


class SentFile(BaseModel):
    id: str
    """What `Fetch` knows it by."""
    name: str
    size: int = 0
    content_id: str = ""
    """The same whenever this file is sent."""
    picture: bool = False


class MatchSent(NamedTuple):
    """The event of a file that was taken for a schedule, and holds a match."""

    sender: Player
    file: SentFile


@dataclass(frozen=True)
class FileRefused(Notice):
    """A file that the person has sent cannot be used."""

    reason: str
    line: int = 0
    """The number of the line at fault, if one is. `quote` is its text."""
    quote: str = ""


Fetch: TypeAlias = Callable[[Translator, str], Awaitable[bytes]]
"""Gives the content of a sent file by its id, or raises `Declined` in that language."""
