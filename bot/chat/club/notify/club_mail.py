"""What reminders and announcements share: the bulk lane, the reader's language and buttons."""

from abc import ABC

from bot.chat.club.event_text import EventFormatter
from bot.chat.club.presses import EventAction, EventPress, StopReminders
from bot.club import subscriptions
from bot.locales import Language, Translator
from bot.storage import Place, Transaction
from bot.telegram.outbox_items import Lane, OutboxItem
from bot.telegram.screens import Row, button
from bot.telegram.send_results import SendResult, SendStatus
from bot.users import Player


class ClubMail(OutboxItem, ABC):
    @property
    def lane(self) -> Lane:
        return Lane.BULK

    async def dates(self, tx: Transaction) -> EventFormatter:
        if self.place.private:
            tr = (await tx.load_or_new(Player, self.place.chat_id)).tr
        else:
            group = await subscriptions.subscription_at(tx, self.place)
            tr = Translator(group.language if group else Language.RUSSIAN)
        return await EventFormatter.of(tx, tr, self.place.chat_id)

    async def settle(self, tx: Transaction, result: SendResult) -> None:
        if result.status is SendStatus.UNREACHABLE:
            if not (await tx.load_or_new(Player, self.place.chat_id)).on_site:
                await subscriptions.drop(tx, self.place)
        elif result.migrated_to and (
            place := await subscriptions.move(tx, self.place, Place(result.migrated_to))
        ):
            self.model_copy(update={"place": place}).post(tx)


def event_keys(tr: Translator, event_id: str | None, *, join: bool, stop: bool) -> list[Row]:
    """The buttons under a message about an event. With no event, they lead to the schedule.

    What they open comes as a new message, so that this one stays.
    """
    keys = [button(tr("🗓 Schedule"), EventPress(action=EventAction.SCHEDULE, id=""))]
    if event_id:
        keys = [button(tr("Details"), EventPress(action=EventAction.DETAILS, id=event_id))]
        if join:
            keys.insert(
                0,
                button(tr("Sign up"), EventPress(action=EventAction.JOIN, id=event_id), "success"),
            )
    return [keys, [button(tr("🔕 Stop reminders"), StopReminders())] if stop else []]
