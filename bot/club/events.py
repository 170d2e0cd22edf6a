"""The club's events. An event is one date, and the schedule is all that are not over yet."""

from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

from pydantic import BaseModel, Field

from bot.club.details import MOST_IN_TOURNAMENT, Details
from bot.storage import Record, Transaction, set_timer
from bot.timekeeping import to_millis

MOST_DATES = 1000


POSTS_TIMER, TOURNAMENT_TIMER = "posts", "competition"
"""These bring an event's posts in groups, and its tournament, up to date with it."""
_WEEK = timedelta(weeks=1)
_SCHEDULE = "club:schedule"
"""The ids of all events, by when their sign-up closes."""
_KEEP_PAST = timedelta(days=90)


class Source(BaseModel):
    """What files have said of an event, and how they name it."""

    file: str
    uid: str
    details: Details
    """Each field as the last file that stated it had it."""
    earlier_uids: list[str] = []
    fingerprints: list[str] = []
    """Those of the entries that it was matched with, latest first."""
    sheet: str = ""
    """The last spreadsheet that listed it, if a calendar has since."""

    @property
    def uids(self) -> list[str]:
        return [*filter(None, (self.uid, *self.earlier_uids))]


class ClubEvent(Record):
    """One date of the schedule, with its sign-ups."""

    kind = "tournament"

    id: str
    details: Details
    listed_at: datetime
    moved_at: datetime | None = None
    revision: int = 0
    cancelled: bool = False
    dropped: bool = False
    """True if an import cancelled it, so that a later import may bring it back."""
    with_series: bool = False
    """True if it was cancelled along with its series, and so comes back with it."""
    series: str | None = None
    slot: datetime | None = None
    """Its original start in the series, if this one date has been moved."""
    source: Source | None = None
    entrants: list[int] = []
    """Those who have a place, in the order of signing up."""
    waiting: list[int] = []
    muted: list[int] = []
    """Those of them who want no reminders of it."""
    posted: bool = False
    """A group has an announcement of it, which must be kept current."""
    has_system: bool = False
    """The bot runs it as a tournament, whose record has the same id."""
    by_name: int = Field(default=0, alias="guests")
    """How many of that tournament's entrants have no account. They take places too."""
    parents: list[int] = []
    """Those who have entered a child in that tournament."""
    networks: dict[int, str] = {}
    """The network from which each guest signed up, until an organiser vouches for them."""
    child_networks: dict[int, str] = {}
    """Likewise for the children whom guests have entered, by their ids in the roster."""
    started: bool = False
    """That tournament has begun, which may be before its time."""
    finished: bool = False
    """That tournament has its final places."""

    def is_open(self, now: datetime) -> bool:
        return not (self.cancelled or self.started) and now < self.details.closes_at

    def is_over(self, now: datetime) -> bool:
        if self.started:
            return self.finished
        return now >= self.details.start + timedelta(days=self.details.days)

    def can_be_changed(self, now: datetime) -> bool:
        """A finished tournament's details can still be put right, for its protocol."""
        return not self.cancelled and (self.started or not self.is_over(now))

    @property
    def people(self) -> list[int]:
        return self.entrants + self.waiting

    @property
    def readers(self) -> list[int]:
        """Those who are told its news."""
        return [*dict.fromkeys(self.people + self.parents)]

    @property
    def is_empty(self) -> bool:
        """Whether nobody has entered it, so that it can go without a word."""
        return not (self.people or self.by_name or self.started)

    @property
    def full(self) -> bool:
        if self.has_system and self.taken >= MOST_IN_TOURNAMENT:
            return True
        return self.details.places is not None and self.taken >= self.details.places

    @property
    def taken(self) -> int:
        return len(self.entrants) + self.by_name

    def has_place_for(self, person: int) -> bool:
        return self.has_place_from(self.networks.get(person))

    def has_place_from(self, network: str | None) -> bool:
        """The guests of one network take no more than three quarters of the places."""
        places = self.details.places
        if self.full or not (network and places):
            return not self.full
        held = [*map(self.networks.get, self.entrants), *self.child_networks.values()].count(
            network
        )
        return held < max(places * 3 // 4, 1)

    @property
    def held_back(self) -> list[int]:
        """The guests who wait for an organiser's word, since there are free places."""
        return [] if self.full else [each for each in self.waiting if each in self.networks]


def shifted(moment: datetime, by: timedelta, zone: ZoneInfo) -> datetime:
    """Move a moment by local time, so that a weekly 18:00 stays 18:00 when summer time comes."""
    return (moment.astimezone(zone) + by).astimezone(UTC)


def save(tx: Transaction, event: ClubEvent) -> None:
    closes_at = event.details.closes_at
    tx.save(event, max(closes_at - tx.now, timedelta(0)) + _KEEP_PAST)
    tx.command("ZADD", _SCHEDULE, to_millis(closes_at), event.id)
    _follow(tx, event)


def delete(tx: Transaction, event: ClubEvent) -> None:
    tx.delete(event)
    tx.command("ZREM", _SCHEDULE, event.id)
    _follow(tx, event)


def _follow(tx: Transaction, event: ClubEvent) -> None:
    if event.posted:
        set_timer(tx, POSTS_TIMER, event.id, tx.now - timedelta(milliseconds=1))
    if event.has_system:
        set_timer(tx, TOURNAMENT_TIMER, event.id, tx.now - timedelta(seconds=1))


async def repeats_weekly(tx: Transaction, event: ClubEvent) -> bool:
    """Whether its series has a date one week before or after it."""
    if not event.series:
        return False
    usual = event.slot or event.details.start
    near = await upcoming(tx, usual - _WEEK - timedelta(days=1), usual + _WEEK + timedelta(days=2))
    others = (each.slot or each.details.start for each in near if each.series == event.series)
    return any(abs(abs(start - usual) - _WEEK) <= timedelta(hours=1) for start in others)


def forget_past(tx: Transaction) -> None:
    tx.command("ZREMRANGEBYSCORE", _SCHEDULE, "-inf", to_millis(tx.now - _KEEP_PAST))


async def upcoming(
    tx: Transaction, since: datetime | None = None, until: datetime | None = None, *, most: int = -1
) -> list[ClubEvent]:
    """The coming events, soonest first and cancelled ones included."""
    bounds = f"({to_millis(since or tx.now)}", to_millis(until) if until else "+inf"
    ids = await tx.fetch("ZRANGEBYSCORE", _SCHEDULE, *bounds, "LIMIT", 0, most)
    return await tx.load_all(ClubEvent, [each.decode() for each in ids])


async def count_upcoming(tx: Transaction) -> int:
    return int(await tx.fetch("ZCOUNT", _SCHEDULE, f"({to_millis(tx.now)}", "+inf"))
