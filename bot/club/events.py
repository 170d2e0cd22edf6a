"""The club's events. An event is one date, and the schedule is all that are not over yet."""

from datetime import UTC, datetime, timedelta
from math import inf
from zoneinfo import ZoneInfo

from pydantic import BaseModel, Field

from bot.club.details import MOST_DAYS, MOST_IN_TOURNAMENT, Details, EventKind, Where
from bot.storage import Record, Transaction, set_timer
from bot.timekeeping import from_millis, to_millis

MOST_DATES = 1000


POSTS_TIMER, TOURNAMENT_TIMER = "posts", "competition"
"""These bring an event's posts in groups, and its tournament, up to date with it."""
LISTS_TIMER = "newsposts"
"""Brings the groups' other news of events up to date with the schedule."""
_WEEK = timedelta(weeks=1)
_SCHEDULE = "club:schedule"
"""The ids of all events, by when their sign-up closes."""
KEEP_PAST = timedelta(days=90)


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
    timed_by_calendar: bool = False
    """Whether a calendar gave its time of day, and so may take it away again."""

    @property
    def uids(self) -> list[str]:
        return [*filter(None, (self.uid, *self.earlier_uids))]


class Pupil(BaseModel):
    """Someone who is booked into a class, as a rule for their first lesson."""

    number: int
    """0 for whoever has booked, 1 and up for their children, and -1 and down for other adults."""
    free: bool
    first: bool = True
    """False if they have been to a class lately."""


class ClubEvent(Record):
    """One date of the schedule, with its sign-ups."""

    kind = "tournament"
    format: int = 2

    id: str
    details: Details
    listed_at: datetime
    moved_at: datetime | None = None
    earlier_starts: list[datetime] = []
    """Those that it has been moved from, by which a file that still has one is recognised."""
    revision: int = 0
    cancelled: bool = False
    cancellations: int = 0
    cancelled_as: Details | None = None
    """What people last heard of it. They are not told of changes while it is cancelled."""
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
    pupils: dict[int, list[Pupil]] = {}
    """Whom each of them brings to a first lesson. A family has places, or waits, as a whole."""
    absent: list[int] = []
    """Those of them who only bring others, and take no place themselves."""
    posted: bool = False
    """A group has an announcement of it, which must be kept current."""
    has_system: bool = False
    """The bot runs it as a tournament, whose record has the same id."""
    venue_before_online: Where = ""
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

    def can_become(self, kind: EventKind) -> bool:
        """Pupils need a class, and a class cannot be run as a tournament."""
        hindered = self.has_system if kind is EventKind.CLASS else self.pupils
        return kind is self.details.kind or not hindered

    def is_free_for(self, reader: int) -> bool:
        """Whether everyone whom the reader has on its lists comes to a free first lesson."""
        return sum(each.free for each in self.pupils.get(reader, [])) == self.places_of(reader)

    def details_for(self, reader: int) -> Details:
        """Its details without a fee that the reader does not have to pay."""
        free = self.is_free_for(reader)
        return self.details.model_copy(update={"fee": ""}) if free else self.details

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
        return not self.has_room(1)

    def has_room(self, wanted: int) -> bool:
        if self.has_system and self.taken + wanted > MOST_IN_TOURNAMENT:
            return False
        return self.details.places is None or self.taken + wanted <= self.details.places

    @property
    def taken(self) -> int:
        families = (each for each in self.pupils if each in self.entrants)
        return len(self.entrants) + self.by_name + sum(self.places_of(e) - 1 for e in families)

    @property
    def queued(self) -> int:
        return sum(map(self.places_of, self.waiting))

    def places_of(self, person: int) -> int:
        brought = sum(bool(each.number) for each in self.pupils.get(person, []))
        return brought + (person not in self.absent)

    def has_place_for(self, person: int) -> bool:
        return self.has_place_from(self.networks.get(person), self.places_of(person))

    def has_place_from(self, network: str | None, wanted: int = 1) -> bool:
        """The guests of one network take no more than three quarters of the places."""
        places, room = self.details.places, self.has_room(wanted)
        if not (room and network and places):
            return room
        held = sum(self.places_of(e) for e in self.entrants if self.networks.get(e) == network)
        held += [*self.child_networks.values()].count(network)
        return held + wanted <= max(places * 3 // 4, 1)

    @property
    def held_back(self) -> list[int]:
        """The guests who wait for an organiser's word, since there are free places."""
        return [e for e in self.waiting if e in self.networks and self.has_room(self.places_of(e))]


def shifted(moment: datetime, by: timedelta, zone: ZoneInfo) -> datetime:
    """Move a moment by local time, so that a weekly 18:00 stays 18:00 when summer time comes."""
    return (moment.astimezone(zone) + by).astimezone(UTC)


def save(tx: Transaction, event: ClubEvent) -> None:
    closes_at = event.details.closes_at
    tx.save(event, max(closes_at - tx.now, timedelta(0)) + KEEP_PAST)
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
    """Whether it is on, and its series has a date one week before or after it."""
    if event.cancelled or not event.series:
        return False
    usual = event.slot or event.details.start
    near = await upcoming(tx, usual - _WEEK - timedelta(days=1), usual + _WEEK + timedelta(days=2))
    others = (each.slot or each.details.start for each in near if each.series == event.series)
    return any(abs(abs(start - usual) - _WEEK) <= timedelta(hours=1) for start in others)


def forget_past(tx: Transaction) -> None:
    tx.command("ZREMRANGEBYSCORE", _SCHEDULE, "-inf", to_millis(tx.now - KEEP_PAST))


async def upcoming(
    tx: Transaction, since: datetime | None = None, until: datetime | None = None, *, most: int = -1
) -> list[ClubEvent]:
    """The coming events, soonest first and cancelled ones included."""
    after, last = to_millis(since or tx.now), to_millis(until) if until else inf
    ids = await tx.fetch("ZRANGEBYSCORE", _SCHEDULE, f"({after}", last, "LIMIT", 0, most)
    listed = await tx.load_all(ClubEvent, [each.decode() for each in ids])
    if not (saved := tx.saved(ClubEvent)):
        return listed
    # The index in Redis has yet to hear of what this transaction has added or moved.
    ranked = {(to_millis(each.details.closes_at), each.id): each for each in listed + saved}
    listed = [ranked[moment, id_] for moment, id_ in sorted(ranked) if after < moment <= last]
    return listed if most < 0 else listed[:most]


async def all_listed(tx: Transaction) -> list[ClubEvent]:
    """The coming events, and the past ones that are still kept."""
    return await upcoming(tx, since=from_millis(0))


async def unfinished(tx: Transaction) -> list[ClubEvent]:
    """The coming events, and those of several days that have yet to begin their last."""
    listed = await upcoming(tx, tx.now - timedelta(days=MOST_DAYS))
    return [each for each in listed if tx.now < each.details.last_start]


async def count_upcoming(tx: Transaction) -> int:
    return int(await tx.fetch("ZCOUNT", _SCHEDULE, f"({to_millis(tx.now)}", "+inf"))
