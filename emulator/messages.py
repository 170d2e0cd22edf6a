"""A message as its readers see it."""

from __future__ import annotations

from dataclasses import dataclass, field
from datetime import datetime
from typing import TYPE_CHECKING

from emulator.accounts import ANONYMOUS_ADMIN, Account
from emulator.files import File
from emulator.keyboards import Button, Keyboard, markup_json
from emulator.texts import Text
from emulator.wire import Json, present

if TYPE_CHECKING:
    from emulator.chats import Chat


@dataclass(frozen=True)
class Content:
    """All that an edit can change."""

    text: Text = field(default_factory=Text)
    file: File | None = None
    keyboard: Keyboard = field(default_factory=list)
    attached: Json = field(default_factory=dict)
    """A contact, a location or an album's id, under its field's name."""

    def to_json(self) -> Json:
        plain, entities = self.text.plain or None, self.text.entities or None
        fields = present(reply_markup=markup_json(self.keyboard)) | self.attached
        if self.file is None:
            return fields | present(text=plain, entities=entities)
        caption = present(caption=plain, caption_entities=entities)
        return fields | caption | self.file.message_fields()


@dataclass(eq=False, repr=False)
class Message:
    """One message of a chat. Edits change it in place."""

    id: int
    chat: Chat
    sender: Account
    date: datetime
    content: Content
    thread_id: int | None = None
    reply_to: Message | None = None
    silent: bool = False
    via_bot: Account | None = None
    inline_message_id: str | None = None
    edits: int = 0
    edit_date: datetime | None = None
    deleted: bool = False
    origin: Json | None = None
    """Where a forwarded message comes from."""
    channel: Json | None = None
    """The channel whose post this is a copy of, in the group of its comments."""

    def __repr__(self) -> str:
        labels = [[button.text for button in row] for row in self.keyboard]
        file = f" [{self.content.file.kind}]" if self.content.file else ""
        return f"<Message {self.id} from {self.sender.full_name}{file}: {self.text!r} {labels}>"

    @property
    def from_bot(self) -> bool:
        return self.sender.is_bot and self.sender is not ANONYMOUS_ADMIN

    @property
    def text(self) -> str:
        return self.content.text.plain

    @property
    def entities(self) -> list[Json]:
        return self.content.text.entities

    @property
    def photo(self) -> bytes | None:
        file = self.content.file
        return file.data if file and file.kind == "photo" else None

    @property
    def document(self) -> File | None:
        file = self.content.file
        return file if file and file.kind == "document" else None

    @property
    def keyboard(self) -> Keyboard:
        return self.content.keyboard

    @property
    def buttons(self) -> list[Button]:
        return [button for row in self.keyboard for button in row]

    def to_json(self, *, with_reply: bool = True) -> Json:
        return self.content.to_json() | present(
            message_id=self.id,
            date=int(self.date.timestamp()),
            chat=self.chat.to_json(),
            **{"from": self.sender.to_json()},
            sender_chat=self.chat.to_json() if self.sender is ANONYMOUS_ADMIN else self.channel,
            forward_origin=self.origin,
            is_automatic_forward=True if self.channel else None,
            via_bot=self.via_bot.to_json() if self.via_bot else None,
            edit_date=int(self.edit_date.timestamp()) if self.edit_date else None,
            message_thread_id=self.thread_id or self._reply_thread(),
            is_topic_message=True if self.thread_id else None,
            reply_to_message=self._reply_json() if with_reply else None,
        )

    def _reply_thread(self) -> int | None:
        """The thread id that a mere chain of replies has in a supergroup."""
        if self.reply_to is None or self.chat.type != "supergroup":
            return None
        root = self.reply_to
        while root.reply_to:
            root = root.reply_to
        return root.id

    def _reply_json(self) -> Json | None:
        if self.reply_to:
            return None if self.reply_to.deleted else self.reply_to.to_json(with_reply=False)
        # Every other message in a topic counts as a reply to the one that opened the topic.
        topic = self.chat.topics.get(self.thread_id or 0)
        return topic.opening if topic else None
