"""Sending to all subscribers, one batch in each transaction, so that a crash only pauses it."""

import secrets
from datetime import datetime, timedelta

from pydantic import Field

from bot.club import reminder_times, subscriptions
from bot.club.announcements import PUBLIC, Announcement, ClubMessage, Item
from bot.club.events import ClubEvent
from bot.club.notices import Announced, ReminderDue
from bot.club.reminder_times import latest_due
from bot.club.subscriptions import Scope, Subscription
from bot.storage import Place, Record, Timer, Transaction
from bot.users import Caller, Player, quiet_hours, tell

_BATCH = 100
_TO_SETTLE = timedelta(minutes=2)
_KEEP_ANNOUNCEMENT = timedelta(days=14)


class Mailing(Record):
    """A broadcast under way: of an event's reminders or, with no event, of the announcement that
    has the same id."""

    kind = "mailing"

    id: str
    event: str | None = Field(default=None, alias="tournament")
    due_after: datetime | None = None
    """Only reminders due after this moment are sent. An earlier mailing had the rest."""
    people: list[int] = []
    cursor: str = ""
    again_at: datetime | None = None
    """When to run again, for those whose late reminder would have come at night."""
    begun: datetime | None = None


def send_reminders(
    tx: Transaction, event: ClubEvent, due_after: datetime | None, begun: datetime | None = None
) -> None:
    """Start a mailing of an event's reminders. One that repeats an earlier mailing takes the time
    when that had `begun`."""
    mailing = Mailing(
        id=secrets.token_urlsafe(9), event=event.id, due_after=due_after, begun=begun or tx.now
    )
    _schedule_step(tx, mailing)


def send_announcement(tx: Transaction, items: list[Item], announcement_id: str = "") -> None:
    if items:
        announcement = Announcement(id=announcement_id or secrets.token_urlsafe(9), items=items)
        tx.save(announcement, _KEEP_ANNOUNCEMENT)
        _schedule_step(tx, Mailing(id=announcement.id, people=announcement.people))


async def send_once_settled(tx: Transaction, item: Item) -> None:
    """Tell an event's people of a change that an organiser may take back with their next tap."""
    announcement_id = f"settling-{item.event}"
    if await tx.load(Mailing, announcement_id) and (
        untold := await tx.load(Announcement, announcement_id)
    ):
        item.before = untold.items[0].before
    tx.save(Announcement(id=announcement_id, items=[item]), _KEEP_ANNOUNCEMENT)
    _schedule_step(tx, Mailing(id=announcement_id, people=item.people), tx.now + _TO_SETTLE)


def send_club_message(caller: Caller, message: ClubMessage) -> None:
    caller.require_organiser()
    tx, announcement = caller.tx, Announcement(id=secrets.token_urlsafe(9), items=[], own=message)
    tx.save(announcement, _KEEP_ANNOUNCEMENT)
    _schedule_step(tx, Mailing(id=announcement.id))


def _schedule_step(tx: Transaction, mailing: Mailing, at: datetime | None = None) -> None:
    tx.save(mailing)
    STEP.set(tx, mailing.id, at or tx.now - timedelta(milliseconds=1))


async def _step(tx: Transaction, mailing_id: str) -> None:
    if (mailing := await tx.load(Mailing, mailing_id)) is None:
        return
    if await (_remind(tx, mailing) if mailing.event else _announce(tx, mailing)):
        _schedule_step(tx, mailing)
    elif again_at := mailing.again_at:
        mailing.cursor, mailing.again_at = "", None
        _schedule_step(tx, mailing, again_at)
    else:
        tx.delete(mailing)


async def _remind(tx: Transaction, mailing: Mailing) -> bool:
    """Queue the reminders of one batch, and say whether more batches remain."""
    event = await tx.load(ClubEvent, mailing.event or "")
    if event is None or not reminder_times.worth_reminding(event, tx.now):
        return False
    cursor = mailing.cursor
    for subscription in await _next_batch(tx, mailing):
        due = await latest_due(tx, subscription, event, mailing.begun)
        if due is None or (mailing.due_after and due <= mailing.due_after):
            continue
        zone = await quiet_hours.zone_of(tx, subscription.place.chat_id)
        if (morning := reminder_times.out_of_night(tx.now, event, zone)) > tx.now:
            mailing.again_at = min(morning, mailing.again_at or morning)
        else:
            place = subscription.place
            await tell(tx, place.chat_id, ReminderDue(place, event.id, mailing.begun))
    return mailing.cursor != cursor


async def _announce(tx: Transaction, mailing: Mailing) -> bool:
    if (announcement := await tx.load(Announcement, mailing.id)) is None:
        return False
    if mailing.people:
        await tx.load_all(Player, mailing.people[:_BATCH])
        for person in mailing.people[:_BATCH]:
            await tell(tx, person, Announced(Place(person), announcement.id))
        del mailing.people[:_BATCH]
        return True
    own = announcement.own
    if not (own or any(item.news in PUBLIC for item in announcement.items)):
        return False
    cursor, already = mailing.cursor, set(announcement.people)
    for subscription in await _next_batch(tx, mailing):
        chat_id = subscription.place.chat_id
        concerned = any(item.concerns(chat_id, subscription) for item in announcement.items)
        if chat_id not in already and (concerned or (own and own.is_for(subscription))):
            await tell(tx, chat_id, Announced(subscription.place, announcement.id))
    return mailing.cursor != cursor


async def _next_batch(tx: Transaction, mailing: Mailing) -> list[Subscription]:
    """The next subscribers to write to. Those who have blocked the bot are unsubscribed."""
    kept = []
    for subscription in await subscriptions.batch_after(tx, mailing.cursor, _BATCH):
        mailing.cursor = subscription.id
        player = await tx.load(Player, subscription.place.chat_id)
        if not player or player.can_be_told:
            kept.append(subscription)
        elif subscription.scope is not Scope.MINE:  # who signed up in a group may yet open the bot
            await subscriptions.drop(tx, subscription.place)
    return kept


STEP = Timer("mailing", _step)
