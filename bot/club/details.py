"""What an organiser says of an event, and the limits on it."""

import re
from datetime import datetime, timedelta
from enum import StrEnum
from functools import lru_cache
from typing import TypeAlias

from pydantic import BaseModel, ConfigDict, Field, ValidationInfo, field_validator

from bot.games import games_named
from bot.text import folded
from rules import Variant

MOST_ENTRANTS = 1000
"""The limit for an event's entrants and waiting list together."""
MOST_IN_TOURNAMENT = 256
MOST_DAYS = 62
LONGEST = {"title": 100, "venue": 200, "fee": 60, "note": 1000}


class EventKind(StrEnum):
    TOURNAMENT = "tournament"
    CLASS = "class"
    EVENING = "evening"


_KIND_WORDS = {
    EventKind.TOURNAMENT: r"турнир|кубок|чемпионат|первенство|\bлига|tournament|\bcup\b|league",
    EventKind.CLASS: r"заняти|\bурок|обучени|мастер.класс|lesson|\bclass",
    EventKind.EVENING: r"(?:клубн|игров)\w+ (?:вечер|встреч)|вечер (?:клуба|нард)|^вечер$"
    r"|(?:club|games?) (?:evening|night)",
}


_FOR_BEGINNERS = "нович|начинающ|beginner"
_TEACHING = (
    r"трениров|\bкурс|лекци|семинар|разбор|подготовк|практик"
    r"|training|course|lecture|workshop|review|prepar|practi[cs]e"
)
_GATHERINGS = (
    rf"{_TEACHING}|групп|\bдет|школ|секци|кружок|вечер|встреч|\bигр"
    r"|group|kids|child|junior|school|evening|meet|play"
)
_CONTESTS = (
    r"блиц|арена|финал|этап|мемориал|гран.при|соревнован|blitz|arena|final|championship|\bopen\b"
)


class VenueRef(BaseModel):
    """One of the club's venues, wherever it is."""

    model_config = ConfigDict(frozen=True)

    id: str


ONLINE = VenueRef(id="online")
"""Where a tournament is that the bot runs online."""

Where: TypeAlias = VenueRef | str
"""One of the club's venues or any other address. It is empty if there is none."""


class Details(BaseModel):
    model_config = ConfigDict(frozen=True)

    title: str
    start: datetime
    """When it begins. An all-day event begins at the club's midnight."""
    all_day: bool = False
    game: Variant | None = None
    venue: Where = ""
    fee: str = ""
    places: int | None = None
    note: str = ""
    days: int = 1
    """On how many days in a row it takes place."""
    kind: EventKind = Field(default_factory=lambda given: _likeliest_kind(given["title"]))
    poster: str = ""
    """The id at Telegram of the organiser's own picture."""

    @field_validator("kind", mode="before")
    @classmethod
    def _kind_by_title(cls, stored: object, given: ValidationInfo) -> object:
        """Formats 1 and 2 left the kind to the title."""
        return stored or _likeliest_kind(given.data.get("title", ""))

    @property
    def is_tournament(self) -> bool:
        return self.kind is EventKind.TOURNAMENT

    @property
    def last_start(self) -> datetime:
        """When it is too late to come, even on its last day."""
        return self.closes_at + timedelta(days=self.days - 1)

    @property
    def closes_at(self) -> datetime:
        return self.start + timedelta(days=self.all_day)

    @property
    def plain_title(self) -> str:
        """The title as it is compared: without case, marks or the dots of ё."""
        return _plain(self.title)

    def changes_from(self, before: "Details") -> dict[str, object]:
        return {name: value for name, value in self if value != getattr(before, name)}


@lru_cache(maxsize=2048)
def _plain(title: str) -> str:
    return " ".join(re.findall(r"[\w+]+", folded(title))) or title


def kind_named(text: str) -> EventKind | None:
    """The kind that a text settles. None if it names none or several, or is a class's title that
    mentions a tournament, like «Подготовка к турниру»."""
    named, text = _kinds_named(text), text.lower()
    if not named and re.search(_CONTESTS, text) and not re.search(_FOR_BEGINNERS, text):
        named = [EventKind.TOURNAMENT]
    if named == [EventKind.TOURNAMENT] and re.search(_TEACHING, text):
        return None
    return named[0] if len(named) == 1 else None


def may_be_no_tournament(title: str) -> bool:
    """Whether a title that settles nothing has words that fit a class or an evening."""
    return bool(_kinds_named(title) or re.search(f"{_FOR_BEGINNERS}|{_GATHERINGS}", title.lower()))


def _likeliest_kind(title: str) -> EventKind:
    hinted = [EventKind.CLASS] * bool(re.search(_FOR_BEGINNERS, title.lower()))
    return min(_kinds_named(title) + hinted, key=[*EventKind].index, default=EventKind.TOURNAMENT)


def _kinds_named(text: str) -> list[EventKind]:
    return [kind for kind, words in _KIND_WORDS.items() if re.search(words, text.lower())]


def game_named(text: str) -> Variant | None:
    """The game that a text names, or None if it names none or several."""
    games = games_named(text)
    return games[0] if len(games) == 1 else None
