"""What a person has asked of the club: lessons, a question, a call."""

from datetime import datetime, timedelta

from pydantic import BaseModel, ConfigDict, Field

from bot.club.details import Where
from bot.storage import Record, Transaction
from bot.timekeeping import to_millis
from bot.users import Caller, Player
from bot.users.players import is_guest

KEEP = timedelta(days=180)
MOST_AN_HOUR = 30
"""How many messages and bookings one person can send the organisers."""
_INDEX = "club:enquiries"
"""Those who wait for an answer or a group, by when they last asked."""


class GroupRequest(BaseModel):
    """One of a family who waits for a group of beginners to form."""

    model_config = ConfigDict(validate_by_name=True, serialize_by_alias=True)

    number: int = Field(alias="child")
    """See `Pupil.number`."""
    venue: Where = ""


class Said(BaseModel):
    text: str
    at: datetime
    by_organiser: bool = False


class Enquiry(Record):
    kind = "enquiry"

    id: int
    requests: list[GroupRequest] = Field(default=[], alias="bookings")
    question: str = ""
    """Their messages that have had no answer."""
    phone: str = ""
    phone_asked: bool = False
    """They have been told who will see their number."""
    sent_at: list[datetime] = []
    thread: list[Said] = []
    """The last questions and answers of someone who reads them on the site."""
    guests: list[int] = []
    """The ids under which they wrote before joining this account, which old buttons have."""


class MutedPeople(Record):
    """Those whose messages the organisers do not take. It outlives their /forget."""

    kind = "clubmuted"

    id: str
    people: list[int] = []


def keep(tx: Transaction, enquiry: Enquiry) -> None:
    tx.save(enquiry, KEEP)
    tx.command("ZREMRANGEBYSCORE", _INDEX, "-inf", to_millis(tx.now - KEEP))
    if enquiry.requests or enquiry.question:
        tx.command("ZADD", _INDEX, to_millis(tx.now), enquiry.id)
    else:
        tx.command("ZREM", _INDEX, enquiry.id)


def erase(tx: Transaction, player_id: int) -> None:
    tx.erase(Enquiry, player_id)
    tx.command("ZREM", _INDEX, player_id)


async def unsettled(tx: Transaction) -> list[Enquiry]:
    """Those who wait for a group or for an answer, the latest first."""
    ids = [int(each) for each in await tx.fetch("ZREVRANGE", _INDEX, 0, -1)]
    return [each for each in await tx.load_all(Enquiry, ids) if each.requests or each.question]


async def present_id(tx: Transaction, person: int) -> int:
    """The account that a guest has since joined, if they have, and otherwise the same id."""
    if is_guest(person) and await tx.load(Player, person) is None:
        return next((e.id for e in await tx.peek_every(Enquiry) if person in e.guests), person)
    return person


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
