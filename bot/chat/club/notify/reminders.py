"""The reminder in the outbox. It is worded as it is sent, and noted once Telegram has it."""

from datetime import datetime, timedelta

from pydantic import Field

from bot.chat.club.event_text import EventFormatter
from bot.chat.club.notify.club_mail import ClubMail, event_keys
from bot.chat.club.presses import EventAction, EventPress
from bot.club import reminder_times, subscriptions
from bot.club.events import ClubEvent
from bot.club.notices import ReminderDue
from bot.club.reminder_times import latest_due
from bot.storage import Transaction
from bot.telegram.messages import text_call
from bot.telegram.outbox_items import PreparedCall
from bot.telegram.screens import Screen, button
from bot.telegram.send_results import SendResult, SendStatus
from bot.text import lines
from bot.timekeeping import to_millis
from bot.users import Player, quiet_hours
from bot.wording.bookings import pupils_text
from bot.wording.events import reminder_headline

_KEEP_TOLD = timedelta(days=10)
"""How long a sent reminder is remembered: longer than the earliest comes before a start."""


async def deliver(tx: Transaction, due: ReminderDue, _: Player) -> None:
    Reminder(place=due.place, event=due.event, begun=due.begun).post(tx)


class Reminder(ClubMail):
    kind = "reminder"

    event: str = Field(alias="tournament")
    begun: datetime | None = None
    """When its mailing began."""

    @property
    def subject(self) -> str:
        return f"{self.event}/{self.place.thread_id or 0}"

    async def prepare(self, tx: Transaction) -> PreparedCall | None:
        event = await tx.load(ClubEvent, self.event)
        subscription = await subscriptions.subscription_at(tx, self.place)
        if not (event and subscription and reminder_times.worth_reminding(event, tx.now)):
            return None
        if (due := await latest_due(tx, subscription, event, self.begun)) is None:
            return None
        # The hash holds the last reminder that each subscriber was sent.
        told, mark = f"club:told:{event.id}", to_millis(due)
        if int(await tx.fetch("HGET", told, subscription.id) or 0) >= mark:
            return None

        async def settle(tx: Transaction, result: SendResult) -> None:
            if result.status is SendStatus.ACCEPTED:
                tx.command("HSET", told, subscription.id, mark)
                tx.command("EXPIRE", told, int(_KEEP_TOLD.total_seconds()))
            await self.settle(tx, result)

        dates = await self.dates(tx)
        screen = _screen(dates, event, self.place.chat_id)
        # One that was meant for the night must be heard, and one that has slid into it must not.
        silent = quiet_hours.is_night(tx.now, dates.own) and not quiet_hours.is_night(
            due, dates.own
        )
        return PreparedCall(text_call(self.place, screen, silent=silent), settle)


def _screen(dates: EventFormatter, event: ClubEvent, chat_id: int) -> Screen:
    tr, details = dates.tr, event.details_for(chat_id)
    text = lines(
        reminder_headline(dates, details),
        dates.summary(details, note=False),
        tr("✅ You are signed up.") if chat_id in event.entrants else "",
        tr("You are on the waiting list.") if chat_id in event.waiting else "",
        pupils_text(tr, event, chat_id),
    )
    join = chat_id not in event.people and not event.started
    keys, stop = event_keys(tr, event.id, join=join, stop=True)
    mute = EventPress(action=EventAction.MUTE_HERE, id=event.id)
    this = [button(tr("🔕 Do not remind me of this"), mute)] * (chat_id in event.people)
    return Screen.of(text, keys, this, stop)
