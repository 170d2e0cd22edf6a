"""The weekly digest in the outbox, and the button that switches it on and off."""

from datetime import datetime

from aiogram.types import InlineKeyboardButton

from bot.chat import Visit
from bot.chat.club.notify.club_mail import ClubMail
from bot.chat.club.presses import DigestPress, EventAction, EventPress
from bot.chat.html import HTML
from bot.club import subscriptions
from bot.locales import Translator
from bot.storage import Transaction
from bot.telegram.messages import text_call
from bot.telegram.outbox_items import PreparedCall
from bot.telegram.screens import Screen, button
from bot.tournaments import digest
from bot.users import Player, quiet_hours
from bot.wording.digest import digest_text


async def deliver(tx: Transaction, told: digest.DigestDue, reader: Player) -> None:
    if reader.reachable or not told.place.private:
        DigestItem(place=told.place, due=told.due).post(tx)


class DigestItem(ClubMail):
    kind = "digest"

    due: datetime

    @property
    def subject(self) -> str:
        return str(self.place.thread_id or 0)

    async def prepare(self, tx: Transaction) -> PreparedCall | None:
        subscription = await subscriptions.subscription_at(tx, self.place)
        if not (subscription and subscription.digest) or tx.now - self.due > digest.TOO_LATE:
            return None
        dates = await self.dates(tx)
        if not (text := await digest_text(tx, dates, HTML, self.due)):
            return None
        schedule = button(dates.tr("🗓 Schedule"), EventPress(action=EventAction.SCHEDULE, id=""))
        screen = Screen.of(text, [schedule], [switch(dates.tr, subscribed=True)])
        silent = quiet_hours.is_night(tx.now, dates.own)
        return PreparedCall(text_call(self.place, screen, silent=silent), self.settle)


def switch(tr: Translator, *, subscribed: bool, in_reminders: bool = False) -> InlineKeyboardButton:
    label = tr("🔕 Stop the weekly digest") if subscribed else tr("📰 Send a weekly digest")
    return button(label, DigestPress(on=not subscribed, in_reminders=in_reminders))


async def press_switch(visit: Visit, press: DigestPress) -> None:
    tr = visit.tr
    visit.require_admin()
    await digest.set_wanted(visit, visit.place, on=press.on)
    sent = tr("On Mondays I will send the results, the season's leaders and what is coming.")
    visit.toast = sent if press.on else tr("No more weekly digests.")
    if not press.in_reminders:
        visit.replace_pressed_button(switch(tr, subscribed=press.on))
