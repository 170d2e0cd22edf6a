"""The weekly digest: when it goes out, to whom, and what it has to tell."""

from dataclasses import dataclass
from datetime import UTC, datetime, time, timedelta
from typing import NamedTuple
from zoneinfo import ZoneInfo

from bot.club import events, reminder_choices, subscriptions
from bot.club.details import EventKind
from bot.club.events import ClubEvent
from bot.games import GAMES
from bot.storage import Place, Record, Timer, Transaction
from bot.tournaments import summaries
from bot.tournaments.record import Tournament
from bot.tournaments.roster import Roster, load_roster
from bot.tournaments.seasons import Seasons
from bot.tournaments.summaries import Summary
from bot.users import Caller, Notice, quiet_hours, tell
from rules import Variant

WEEK = timedelta(weeks=1)
TOO_LATE = timedelta(days=2)

_HOUR = time(12)
_BATCH = 100
_MOST_LISTED = 8


class DigestMailing(Record):
    kind = "digest"

    id: str = "club"
    due: datetime | None = None
    cursor: str = ""
    """The last subscription that has had the digest which is due."""


@dataclass(frozen=True)
class DigestDue(Notice):
    place: Place
    due: datetime


class Ranked(NamedTuple):
    place: int
    person: int
    wins: int = 0


@dataclass
class Digest:
    roster: Roster
    results: list[tuple[Summary, list[Ranked]]]
    """The week's finished tournaments, each with its best three."""
    season: str
    leaders: dict[Variant, list[Ranked]]
    coming: list[ClubEvent]


async def set_wanted(caller: Caller, place: Place, *, on: bool) -> None:
    """Switch the digest on or off, for oneself or for a group that has the club's news."""
    tx = caller.tx
    if on and place.private:
        await reminder_choices.remind_of_sign_ups(caller)
    if (subscription := await subscriptions.subscription_at(tx, place)) is None:
        if on:
            raise caller.tr.refusal("This chat does not get the club's news. /subscribe first.")
        return
    subscription.digest = on
    subscriptions.keep(tx, subscription)
    if on and not (mailing := await tx.load_or_new(DigestMailing, "club")).due:
        await _plan_next(tx, mailing)


async def read(tx: Transaction, due: datetime) -> Digest | None:
    """The digest of the week up to that moment. None if there is nothing new to tell."""
    past, roster, zone = (
        await summaries.read_all(tx),
        await load_roster(tx),
        await quiet_hours.home_zone(tx),
    )
    held = [each for each in past if each.places and due - WEEK <= each.at < due][-_MOST_LISTED:]
    listed = await events.upcoming(tx, until=due + WEEK)
    coming = [e for e in listed if not e.cancelled and e.details.kind is not EventKind.CLASS]
    if not (held or coming):
        return None
    season = (await tx.load_or_new(Seasons, "club")).present(due.astimezone(zone).date())
    if season and season.last < (due - WEEK).astimezone(zone).date():
        season = None
    identity = roster.identities()
    tables = {game: await season.wins(past, game, zone, identity) for game in GAMES if season}
    return Digest(
        roster,
        [(each, await _podium(tx, each)) for each in held],
        season.name if season else "",
        {game: best for game, table in tables.items() if (best := _best(dict(+table)))},
        coming[:_MOST_LISTED],
    )


async def _podium(tx: Transaction, summary: Summary) -> list[Ranked]:
    """The medals as announced. A tournament that ended with no single leader has none."""
    found = await tx.peek_all(Tournament, [summary.id])
    return [Ranked(*each) for tournament in found for each in tournament.podium[:_MOST_LISTED]]


def _best(wins: dict[int, int]) -> list[Ranked]:
    figures = sorted(wins.values(), reverse=True)
    ranked = sorted(Ranked(figures.index(n) + 1, person, n) for person, n in wins.items())
    return [each for each in ranked if each.place <= 3][:_MOST_LISTED]


def _next_monday(now: datetime, zone: ZoneInfo) -> datetime:
    today = now.astimezone(zone).date()
    monday = datetime.combine(today - timedelta(days=today.weekday()), _HOUR, zone)
    return (monday if monday > now else monday + WEEK).astimezone(UTC)


async def _plan_next(tx: Transaction, mailing: DigestMailing) -> None:
    after = max(tx.now, mailing.due + TOO_LATE) if mailing.due else tx.now
    mailing.due, mailing.cursor = _next_monday(after, await quiet_hours.home_zone(tx)), ""
    tx.save(mailing)
    SEND.set(tx, mailing.id, mailing.due)


async def _send(tx: Transaction, _: str) -> None:
    """Tell one batch of subscribers, so that a crash only pauses the mailing."""
    mailing = await tx.load_or_new(DigestMailing, "club")
    if (due := mailing.due) is None or due > tx.now:
        SEND.set(tx, mailing.id, due)
        return
    worth = tx.now - due < TOO_LATE and (mailing.cursor or await read(tx, due))
    batch = await subscriptions.batch_after(tx, mailing.cursor, _BATCH) if worth else []
    for each in batch:
        mailing.cursor = each.id
        if each.digest:
            await tell(tx, each.place.chat_id, DigestDue(each.place, due))
    if batch:
        tx.save(mailing)
        SEND.set(tx, mailing.id, tx.now - timedelta(milliseconds=1))
    else:
        await _plan_next(tx, mailing)


SEND = Timer("digest", _send)
