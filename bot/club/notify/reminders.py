"""The reminder in the outbox. It is worded as it is sent, and noted once Telegram has it."""

from datetime import datetime, timedelta

from bot.chat.vocabulary import span_text
from bot.club.club_record import usual_venue
from bot.club.details import EventKind
from bot.club.events import ClubEvent
from bot.club.notify import reminder_times, subscriptions
from bot.club.notify.message import ClubMail, event_keys
from bot.club.notify.subscriptions import Subscription
from bot.club.wording import EventFormatter
from bot.locales import Translator
from bot.storage.store import Transaction
from bot.telegram.messages import text_call
from bot.telegram.outbox_items import PreparedCall
from bot.telegram.screens import Screen, keyboard
from bot.telegram.send_results import SendResult, SendStatus
from bot.text import lines
from bot.timekeeping import to_millis
from bot.users import quiet_hours

_SOON = timedelta(hours=6)
_KEEP_TOLD = timedelta(days=10)
"""How long a sent reminder is remembered: longer than the earliest comes before a start."""


async def latest_due(
    tx: Transaction,
    subscription: Subscription,
    tournament: ClubEvent,
    begun: datetime | None = None,
) -> datetime | None:
    """The newest reminder that has fallen due. It stands for any older one not yet sent.

    What was due when its mailing had `begun` stays due if the system clock is set back.
    """
    now = max(tx.now, begun or tx.now)
    muted = subscription.place.chat_id in tournament.muted
    if muted or not subscription.covers(tournament.details, tournament.people):
        return None
    zone = await quiet_hours.zone_of(tx, subscription.place.chat_id)
    due = [at for at in reminder_times.due_times(tournament, subscription.leads, zone) if at <= now]
    if not due or due[-1] < subscription.since:
        return None
    # A group has just had the announcement.
    announced = due[-1] == reminder_times.out_of_night(tournament.listed_at, tournament, zone)
    return None if announced and not subscription.place.private else due[-1]


class Reminder(ClubMail):
    kind = "reminder"

    tournament: str
    begun: datetime | None = None
    """When its mailing began."""

    @property
    def subject(self) -> str:
        return f"{self.tournament}/{self.place.thread_id or 0}"

    async def prepare(self, tx: Transaction) -> PreparedCall | None:
        tournament = await tx.load(ClubEvent, self.tournament)
        subscription = await subscriptions.subscription_at(tx, self.place)
        if not (tournament and subscription and reminder_times.worth_reminding(tournament, tx.now)):
            return None
        if (due := await latest_due(tx, subscription, tournament, self.begun)) is None:
            return None
        told, mark = f"club:told:{tournament.id}", to_millis(due)
        last = int(await tx.fetch("HGET", told, subscription.id) or 0)
        sent_early = last > max(mark, to_millis(tx.now))  # by a system clock that ran ahead
        if last == mark or sent_early:
            return None

        async def settle(tx: Transaction, result: SendResult) -> None:
            if result.fate is SendStatus.ACCEPTED:
                tx.command("HSET", told, subscription.id, mark)
                tx.command("EXPIRE", told, int(_KEEP_TOLD.total_seconds()))
            await self.settle(tx, result)

        almanac = await self.almanac(tx)
        screen = _screen(almanac, tournament, self.place.chat_id, await usual_venue(tx, almanac.tr))
        # One that was meant for the night must be heard, and one that has slid into it must not.
        silent = quiet_hours.is_night(tx.now, almanac.own) and not quiet_hours.is_night(
            due, almanac.own
        )
        return PreparedCall(text_call(self.place, screen, silent=silent), settle)


def _screen(almanac: EventFormatter, tournament: ClubEvent, chat_id: int, venue: str) -> Screen:
    tr, details = almanac.tr, tournament.details
    if details.what is EventKind.CLASS and not details.venue:
        details = details.model_copy(update={"venue": venue})
    days = (almanac.day_of(details) - almanac.now.astimezone(almanac.own).date()).days
    if (left := details.start - almanac.now) < _SOON and not details.all_day:
        when = tr("🔔 Starting soon. Time left: {time}", time=_time_left(tr, left))
    elif days < 2:
        when = tr("🔔 Tomorrow") if days == 1 else tr("🔔 Today")
    else:
        when = tr.plural("🔔 In {n} day", "🔔 In {n} days", days)
    text = lines(
        when,
        almanac.summary(details, note=False),
        tr("✅ You are signed up.") if chat_id in tournament.entrants else "",
        tr("You are on the waiting list.") if chat_id in tournament.waiting else "",
    )
    join = chat_id not in tournament.people
    return Screen(text, keyboard(*event_keys(tr, tournament.id, join=join, stop=True)))


def _time_left(tr: Translator, left: timedelta) -> str:
    hours, minutes = divmod(round(left / timedelta(minutes=1)), 60)
    parts = (timedelta(hours=hours), timedelta(minutes=minutes))
    return " ".join(span_text(tr, part) for part in parts if part)
