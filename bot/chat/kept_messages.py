"""A message in a group that is kept current by edits, such as a tournament's standings."""

from abc import ABC, abstractmethod
from datetime import timedelta
from functools import partial

from bot.storage import Place, Record, Transaction
from bot.telegram.messages import Removal, text_call
from bot.telegram.outbox_items import Lane, OutboxItem, PreparedCall
from bot.telegram.screens import Screen
from bot.telegram.send_results import SendResult, SendStatus

_KEEP = timedelta(days=60)


class KeptMessage(Record):
    """Its id is the subject of the item that keeps it."""

    kind = "standings"

    id: str
    message_id: int | None = None
    text: str = ""
    """What Telegram last accepted, with the data of its buttons."""


class KeptMessageItem(OutboxItem, ABC):
    """It goes as bulk mail, so that it takes only the calls that the group has to spare."""

    drawn_late = True

    @property
    def lane(self) -> Lane:
        return Lane.BULK

    @abstractmethod
    async def screen(self, tx: Transaction) -> Screen | None:
        """What the message is to say now. With None it is left as it is."""

    @abstractmethod
    async def chat_gone(self, tx: Transaction, moved_to: Place | None) -> None:
        """Called when the bot has been removed from the group, or the group has a new id."""

    async def is_news(self, tx: Transaction) -> bool:
        """Whether a new message is worth a sound."""
        return False

    async def prepare(self, tx: Transaction) -> PreparedCall | None:
        message, screen = await tx.load_or_new(KeptMessage, self.subject), await self.screen(tx)
        if screen is None:
            return None
        rows = screen.keyboard.inline_keyboard if screen.keyboard else []
        shown = screen.text + "".join(key.callback_data or "" for row in rows for key in row)
        if shown == message.text:
            return None
        call = text_call(self.place, screen, message.message_id, silent=not await self.is_news(tx))
        return PreparedCall(call, partial(self._settle, shown, message.message_id))

    async def remove(self, tx: Transaction) -> None:
        """Delete the message. If the item is posted afterwards, a new one comes at the bottom."""
        old = await tx.load_or_new(KeptMessage, self.subject)
        if old.message_id:
            Removal(place=self.place, message_id=old.message_id).post(tx)
        tx.delete(old)

    def take_over(self, tx: Transaction, message_id: int | None) -> None:
        """Have an existing message turn into this one."""
        tx.save(KeptMessage(id=self.subject, message_id=message_id), _KEEP)

    async def _settle(
        self, text: str, edited: int | None, tx: Transaction, result: SendResult
    ) -> None:
        message = await tx.load_or_new(KeptMessage, self.subject)
        if result.status is SendStatus.ACCEPTED and message.message_id == edited:
            message.message_id, message.text = edited or result.message_id, text
            tx.save(message, _KEEP)
        elif result.status is SendStatus.ACCEPTED and not edited and result.message_id:
            Removal(place=self.place, message_id=result.message_id).post(tx)
        elif result.status is SendStatus.GONE and edited:
            tx.delete(message)
            self.post_again(tx)
        elif result.migrated_to or result.status is SendStatus.UNREACHABLE:
            await self.chat_gone(tx, Place(result.migrated_to) if result.migrated_to else None)


async def forget_texts(tx: Transaction, _: object) -> None:
    """Drop the stored copy of every such message, since one of the names in it has been erased."""
    with_text = [each.id for each in await tx.peek_every(KeptMessage) if each.text]
    for message in await tx.load_all(KeptMessage, with_text):
        message.text = ""
        tx.save(message, _KEEP)
