"""What reminders and announcements share: the bulk lane, the reader's language and buttons."""

from abc import ABC

from bot.club.notify import subscriptions
from bot.club.presses import EventAction, EventPress, StopReminders
from bot.club.wording import EventFormatter
from bot.locales import Language, Translator
from bot.storage.store import Transaction
from bot.telegram.outbox_items import Lane, OutboxItem
from bot.telegram.screens import Row, button
from bot.telegram.send_results import SendResult
from bot.users.players import Player


class ClubMail(OutboxItem, ABC):
    @property
    def lane(self) -> Lane:
        return Lane.BULK

    async def almanac(self, tx: Transaction) -> EventFormatter:
        if self.place.private:
            tr = (await tx.load_or_new(Player, self.place.chat_id)).tr
        else:
            group = await subscriptions.subscription_at(tx, self.place)
            tr = Translator(group.language if group else Language.RUSSIAN)
        return await EventFormatter.of(tx, tr, self.place.chat_id)

    async def settle(self, tx: Transaction, receipt: SendResult) -> None:
        if heir := await subscriptions.follow_send_result(tx, self.place, receipt):
            self.model_copy(update={"place": heir}).post(tx)


def event_keys(tr: Translator, event_id: str | None, *, join: bool, stop: bool) -> list[Row]:
    """The buttons under a message about an event. With no event, they lead to the schedule.

    What they open comes as a new message, so that this one stays.
    """
    keys = [button(tr("🗓 Schedule"), EventPress(wish=EventAction.SCHEDULE, id=""))]
    if event_id:
        keys = [button(tr("Details"), EventPress(wish=EventAction.DETAILS, id=event_id))]
        if join:
            keys.insert(
                0, button(tr("Sign up"), EventPress(wish=EventAction.JOIN, id=event_id), "success")
            )
    return [keys, [button(tr("🔕 Stop reminders"), StopReminders())] if stop else []]
