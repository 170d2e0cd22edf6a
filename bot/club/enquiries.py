"""What a person has asked of the club: lessons, a question, a call."""

from datetime import datetime, timedelta

from pydantic import BaseModel

from bot.club.events import ClubEvent
from bot.storage import Record, Transaction
from bot.timekeeping import to_millis
from bot.users import Caller

KEEP = timedelta(days=180)
MOST_AN_HOUR = 6
"""How often one person can make the organisers' phones ring."""
_INDEX = "club:enquiries"
"""Those who wait for an answer or a lesson, by when they last asked."""


class Booking(BaseModel):
    child: bool
    event: str | None = None
    """The class. With none, the person waits for a group to form."""
    venue: str = ""


class Said(BaseModel):
    text: str
    at: datetime
    by_organiser: bool = False


class Enquiry(Record):
    kind = "enquiry"

    id: int
    bookings: list[Booking] = []
    """At most one for the person and one for a child."""
    question: str = ""
    """Their messages that have had no answer."""
    phone: str = ""
    phone_asked: bool = False
    """They have been told who will see their number."""
    sent_at: list[datetime] = []
    thread: list[Said] = []
    """The last questions and answers of someone who reads them on the site."""


class MutedPeople(Record):
    """Those whose messages the organisers do not take. It outlives their /forget."""

    kind = "clubmuted"

    id: str
    people: list[int] = []


def keep(tx: Transaction, enquiry: Enquiry) -> None:
    tx.save(enquiry, KEEP)
    tx.command("ZREMRANGEBYSCORE", _INDEX, "-inf", to_millis(tx.now - KEEP))
    if enquiry.bookings or enquiry.question:
        tx.command("ZADD", _INDEX, to_millis(tx.now), enquiry.id)
    else:
        tx.command("ZREM", _INDEX, enquiry.id)


def erase(tx: Transaction, player_id: int) -> None:
    tx.erase(Enquiry, player_id)
    tx.command("ZREM", _INDEX, player_id)


async def load_enquiry(tx: Transaction, player_id: int) -> Enquiry:
    """A person's record, without bookings of a class that is over or that they have left."""
    enquiry = await tx.load_or_new(Enquiry, player_id)
    for booking in [each for each in enquiry.bookings if each.event]:
        event = await tx.load(ClubEvent, booking.event or "")
        if event and event.cancelled and player_id in event.people:
            booking.event, booking.venue = None, event.details.venue
        elif not (event and player_id in event.people and tx.now < event.details.closes_at):
            enquiry.bookings.remove(booking)
    return enquiry


async def waiting(tx: Transaction) -> list[Enquiry]:
    """Those who have a booking or an unanswered question, the latest first."""
    ids = [int(each) for each in await tx.fetch("ZREVRANGE", _INDEX, 0, -1)]
    await tx.load_all(Enquiry, ids)
    return [each for id_ in ids if (each := await load_enquiry(tx, id_)).bookings or each.question]


async def muted(tx: Transaction) -> MutedPeople:
    return await tx.load_or_new(MutedPeople, "club")


async def count_disturbance(caller: Caller, enquiry: Enquiry) -> None:
    """Count one more message to the organisers, or refuse it."""
    tr = caller.tr
    if enquiry.id in (await muted(caller.tx)).people:
        raise tr.refusal("The organisers are not taking messages from you.")
    enquiry.sent_at = [at for at in enquiry.sent_at if caller.at - at < timedelta(hours=1)]
    if len(enquiry.sent_at) >= MOST_AN_HOUR:
        raise tr.refusal("That is many messages in an hour, so this one was not sent. Try later.")
    enquiry.sent_at.append(caller.at)
