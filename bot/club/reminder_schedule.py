"""One timer watches the schedule, and starts a mailing whenever someone's reminder falls due."""

from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

from bot.club import events, mailings, reminder_times, subscriptions
from bot.club.subscriptions import LEADS, Subscription
from bot.storage import Record, Timer, Transaction
from bot.storage.clock_steps import DueWorkMissed
from bot.users import Player, quiet_hours

_LOOK_AHEAD = timedelta(minutes=max(LEADS), days=2)


class ReminderSchedule(Record):
    kind = "herald"

    id: str
    revision: int = 0
    """A counter of changes to the schedule, which makes concurrent transactions conflict."""
    leads: dict[str, list[int]] = {}
    """The minutes before a start that anyone has chosen, by time zone. The empty name stands for
    the club's zone."""
    mailed: dict[str, datetime] = {}
    """When the last mailing of each event began."""


async def reschedule(tx: Transaction) -> None:
    """Have the next reminder worked out again. Call it after any change to the schedule."""
    schedule = await tx.load_or_new(ReminderSchedule, "club")
    schedule.revision += 1
    tx.save(schedule)
    WATCH.set(tx, schedule.id, tx.now - timedelta(milliseconds=1))


async def mail_again(tx: Transaction, _: DueWorkMissed) -> None:
    """Repeat each event's last mailing, for whoever has not had their reminder."""
    schedule = await tx.load_or_new(ReminderSchedule, "club")
    for event in await tx.load_all(events.ClubEvent, [*schedule.mailed]):
        mailings.send_reminders(tx, event, None, begun=schedule.mailed[event.id])
    await reschedule(tx)


async def enrol(tx: Transaction, subscription: Subscription) -> None:
    """Save a new or changed subscription, and schedule its reminders."""
    subscriptions.keep(tx, subscription)
    player = await tx.load(Player, subscription.place.chat_id)
    schedule, zone = await tx.load_or_new(ReminderSchedule, "club"), (player and player.zone) or ""
    known = set(schedule.leads.get(zone, []))
    if not known.issuperset(subscription.leads):
        schedule.leads[zone] = sorted(known.union(subscription.leads))
        await reschedule(tx)


async def _start_due_reminders(tx: Transaction, schedule_id: str) -> None:
    schedule, now = await tx.load_or_new(ReminderSchedule, schedule_id), tx.now
    home = await quiet_hours.home_zone(tx)
    near = await events.upcoming(tx, until=now + _LOOK_AHEAD)
    beyond = await events.upcoming(tx, since=now + _LOOK_AHEAD, most=1)
    wake = [each.details.closes_at - _LOOK_AHEAD for each in beyond]
    schedule.mailed = {t.id: schedule.mailed[t.id] for t in near if t.id in schedule.mailed}
    for event in near:
        if not reminder_times.worth_reminding(event, now):
            continue
        mailed = schedule.mailed.get(event.id)
        due = [
            at
            for zone, leads in schedule.leads.items()
            for at in reminder_times.due_times(event, leads, ZoneInfo(zone) if zone else home)
            if mailed is None or at > mailed
        ]
        wake += [at for at in due if at > now]
        if any(at <= now for at in due):
            mailings.send_reminders(tx, event, mailed)
            schedule.mailed[event.id] = now
    events.forget_past(tx)
    tx.save(schedule)
    WATCH.set(tx, schedule_id, min(wake, default=None))


WATCH = Timer("herald", _start_due_reminders)
