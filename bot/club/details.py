"""What an organiser says of an event, and the limits on it."""

import re
from datetime import datetime, timedelta
from enum import StrEnum
from functools import lru_cache

from pydantic import BaseModel, ConfigDict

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
    EventKind.CLASS: r"заняти|\bурок|обучени|нович|начинающ|мастер.класс|lesson|\bclass|beginner",
    EventKind.EVENING: r"(?:клубн|игров)\w+ (?:вечер|встреч)|вечер (?:клуба|нард)|^вечер$"
    r"|(?:club|games?) (?:evening|night)",
}


class Details(BaseModel):
    model_config = ConfigDict(frozen=True)

    title: str
    start: datetime
    """When it begins. An all-day event begins at the club's midnight."""
    all_day: bool = False
    game: Variant | None = None
    venue: str = ""
    fee: str = ""
    places: int | None = None
    note: str = ""
    days: int = 1
    """On how many days in a row it takes place."""
    kind: EventKind | None = None
    """Unless it is given, the title tells."""
    poster: str = ""
    """The id at Telegram of the organiser's own picture."""

    @property
    def what(self) -> EventKind:
        return self.kind or kind_named(self.title) or EventKind.TOURNAMENT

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


@lru_cache(maxsize=2048)
def kind_named(text: str) -> EventKind | None:
    return next(
        (kind for kind, words in _KIND_WORDS.items() if re.search(words, text.lower())), None
    )


def game_named(text: str) -> Variant | None:
    """The game that a text names, or None if it names none or several."""
    games = games_named(text)
    return games[0] if len(games) == 1 else None
