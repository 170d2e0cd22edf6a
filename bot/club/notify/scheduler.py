"""One timer watches the schedule, and starts a mailing whenever someone's reminder falls due."""

from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

from bot.club import events
from bot.club.notify import broadcast, reminder_times, subscriptions
from bot.club.notify.subscriptions import LEADS, Subscription
from bot.storage.records import Record
from bot.storage.store import Transaction
from bot.storage.timers import Timer
from bot.users import quiet_hours
from bot.users.players import Player

_IN_SIGHT = timedelta(minutes=max(LEADS), days=2)


class Herald(Record):
    kind = "herald"

    id: str
    revision: int = 0
    """Grows with every change to the schedule, so that whoever read this sees a conflict."""
    leads: dict[str, list[int]] = {}
    """Every lead that anyone has chosen, by time zone. The empty name is the club's."""
    mailed: dict[str, datetime] = {}
    """By tournament, when its last mailing began."""


async def rouse(tx: Transaction) -> None:
    """After a change to the schedule."""
    herald = await tx.load_or_new(Herald, "club")
    herald.revision += 1
    tx.save(herald)
    WATCH.set(tx, herald.id, tx.now - timedelta(milliseconds=1))


async def enrol(tx: Transaction, subscription: Subscription) -> None:
    """Keep a new or changed subscription."""
    subscriptions.keep(tx, subscription)
    player = await tx.load(Player, subscription.place.chat_id)
    herald, zone = await tx.load_or_new(Herald, "club"), (player and player.zone) or ""
    known = set(herald.leads.get(zone, []))
    if not known.issuperset(subscription.leads):
        herald.leads[zone] = sorted(known.union(subscription.leads))
        await rouse(tx)


async def _watch(tx: Transaction, herald_id: str) -> None:
    herald, now = await tx.load_or_new(Herald, herald_id), tx.now
    home = await quiet_hours.home_zone(tx)
    in_sight = await events.upcoming(tx, until=now + _IN_SIGHT)
    beyond = await events.upcoming(tx, since=now + _IN_SIGHT, most=1)
    wake = [each.details.closes_at - _IN_SIGHT for each in beyond]
    herald.mailed = {t.id: herald.mailed[t.id] for t in in_sight if t.id in herald.mailed}
    for tournament in in_sight:
        if not reminder_times.worth_reminding(tournament, now):
            continue
        mailed = herald.mailed.get(tournament.id)
        due = [
            at
            for zone, leads in herald.leads.items()
            for at in reminder_times.due_times(tournament, leads, ZoneInfo(zone) if zone else home)
            if mailed is None or at > mailed
        ]
        wake += [at for at in due if at > now]
        if any(at <= now for at in due):
            broadcast.send_reminders(tx, tournament, mailed)
            herald.mailed[tournament.id] = now
    events.forget_past(tx)
    tx.save(herald)
    WATCH.set(tx, herald_id, min(wake, default=None))


WATCH = Timer("herald", _watch)
