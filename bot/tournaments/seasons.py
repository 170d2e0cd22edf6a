"""A season: a name and two dates. Its table counts the matches won between them."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping
from contextlib import suppress
from datetime import date
from zoneinfo import ZoneInfo

from pydantic import BaseModel

from bot.club.date_words import MONTHS
from bot.long_loops import with_pauses
from bot.storage import Record
from bot.tournaments.roster import name_key
from bot.tournaments.summaries import Summary
from bot.users import Caller
from rules import Variant

_DAY = re.compile(
    r"(?<!\d)(?:(?P<iso>\d{4}-\d\d-\d\d)"
    r"|(?P<day>\d\d?)(?:\.\s*(?P<month>\d\d?)\.|\s*(?P<name>[^\W\d]+)\.?)\s*(?P<year>\d{4}|\d\d))(?!\d)"
)


class Season(BaseModel):
    id: int
    name: str
    first: date
    last: date

    async def wins(
        self,
        summaries: Iterable[Summary],
        game: Variant,
        zone: ZoneInfo,
        identity: Mapping[int, int],
    ) -> Counter[int]:
        """Matches won at a game, by each person's earliest id. A bye is no match."""
        won = Counter[int]()
        async for each in with_pauses(summaries, 50):
            if each.game is game and self.first <= each.at.astimezone(zone).date() <= self.last:
                for person, count in each.won.items():
                    won[identity[person]] += count
        return won


class Seasons(Record):
    kind = "seasons"

    id: str = "club"
    listed: list[Season] = []
    """By their first day."""
    last_id: int = 0

    def present(self, today: date) -> Season | None:
        """The latest season that has begun or, with none, the first to come."""
        begun = [each for each in self.listed if each.first <= today]
        running = [each for each in begun if today <= each.last]
        return next(iter([*reversed(running), *reversed(begun), *self.listed]), None)

    def named(self, name: str) -> Season | None:
        return next((each for each in self.listed if name_key(each.name) == name_key(name)), None)


async def save_season(caller: Caller, name: str, first: date, last: date) -> Season:
    """Add a season, or give the one of that name new dates."""
    caller.require_organiser()
    seasons = await caller.tx.load_or_new(Seasons, "club")
    same, seasons.last_id = seasons.named(name), seasons.last_id + 1
    season = Season(id=same.id if same else seasons.last_id, name=name, first=first, last=last)
    others = (each for each in seasons.listed if each is not same)
    seasons.listed = sorted([*others, season], key=lambda each: each.first)
    caller.tx.save(seasons)
    return season


async def remove_season(caller: Caller, season_id: int) -> None:
    caller.require_organiser()
    seasons = await caller.tx.load_or_new(Seasons, "club")
    seasons.listed = [each for each in seasons.listed if each.id != season_id]
    caller.tx.save(seasons)


def read_span(text: str) -> tuple[date, date] | None:
    """The two dates in a text, each with its year, or the whole of a year that stands alone."""
    with suppress(ValueError):
        if year := re.fullmatch(r"(20\d\d)\s*(?:г\w*\.?)?", text.strip()):
            return date(int(year[1]), 1, 1), date(int(year[1]), 12, 31)
        first, last = map(_date, _DAY.finditer(text.lower()))
        return first, last
    return None


def _date(found: re.Match[str]) -> date:
    if found["iso"]:
        return date.fromisoformat(found["iso"])
    named = (n for n, month in enumerate(MONTHS, 1) if re.fullmatch(month, found["name"] or ""))
    year = int(found["year"])
    return date(
        year + 2000 * (year < 100), int(found["month"] or next(named, 0)), int(found["day"])
    )
