"""The club's events. An event is one date, and the schedule is all that are not over yet."""

from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

from pydantic import BaseModel, ConfigDict

from bot.chat.vocabulary import games_named
from bot.storage.records import Record
from bot.storage.store import Transaction
from bot.timekeeping import to_millis
from rules import Variant

MOST_DATES = 1000
MOST_ENTRANTS = 1000
"""The limit for an event's entrants and waiting list together."""
LONGEST = {"title": 100, "venue": 200, "fee": 60, "note": 1000}

_SCHEDULE = "club:schedule"
_KEEP_PAST = timedelta(days=90)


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

    @property
    def closes_at(self) -> datetime:
        return self.start + timedelta(days=self.all_day)

    def changes_from(self, before: "Details") -> dict[str, object]:
        return {name: value for name, value in self if value != getattr(before, name)}


class Source(BaseModel):
    """The row of a file that an event came from, as last imported."""

    file: str
    uid: str
    details: Details


class ClubEvent(Record):
    kind = "tournament"

    id: str
    details: Details
    listed_at: datetime
    moved_at: datetime | None = None
    revision: int = 0
    cancelled: bool = False
    dropped: bool = False
    """True if an import cancelled it, so that a later import may bring it back."""
    series: str | None = None
    slot: datetime | None = None
    """Its original start in the series, if this one date has been moved."""
    source: Source | None = None
    entrants: list[int] = []
    """Those who have a place, in the order of signing up."""
    waiting: list[int] = []

    def is_open(self, now: datetime) -> bool:
        return not self.cancelled and now < self.details.closes_at

    @property
    def people(self) -> list[int]:
        return self.entrants + self.waiting

    @property
    def full(self) -> bool:
        return self.details.places is not None and len(self.entrants) >= self.details.places


def game_named(text: str) -> Variant | None:
    """The game that a text names, or None if it names none or several."""
    games = games_named(text)
    return games[0] if len(games) == 1 else None


def shifted(moment: datetime, by: timedelta, zone: ZoneInfo) -> datetime:
    """Move a moment by local time, so that a weekly 18:00 stays 18:00 when summer time comes."""
    return (moment.astimezone(zone) + by).astimezone(UTC)


def save(tx: Transaction, tournament: ClubEvent) -> None:
    closes_at = tournament.details.closes_at
    tx.save(tournament, max(closes_at - tx.now, timedelta(0)) + _KEEP_PAST)
    tx.command("ZADD", _SCHEDULE, to_millis(closes_at), tournament.id)


def forget_past(tx: Transaction) -> None:
    tx.command("ZREMRANGEBYSCORE", _SCHEDULE, "-inf", to_millis(tx.now - _KEEP_PAST))


async def upcoming(
    tx: Transaction,
    since: datetime | None = None,
    until: datetime | None = None,
    *,
    skip: int = 0,
    most: int = -1,
) -> list[ClubEvent]:
    """The coming events, soonest first and cancelled ones included."""
    bounds = f"({to_millis(since or tx.now)}", to_millis(until) if until else "+inf"
    ids = await tx.fetch("ZRANGEBYSCORE", _SCHEDULE, *bounds, "LIMIT", skip, most)
    return await tx.load_all(ClubEvent, [each.decode() for each in ids])


async def count_upcoming(tx: Transaction) -> int:
    return int(await tx.fetch("ZCOUNT", _SCHEDULE, f"({to_millis(tx.now)}", "+inf"))
