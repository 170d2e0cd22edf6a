"""One update as a handler sees it: a `Caller` in a chat, with the means to answer there."""

from dataclasses import dataclass
from datetime import datetime, timedelta

from aiogram.types import InlineKeyboardButton, Message, Update

from bot.chat.formatting import formatted_text
from bot.chat.navigation import with_way_back
from bot.formatted_text import FormattedText
from bot.storage import Place, Record, Transaction
from bot.telegram.double_taps import keep_clear
from bot.telegram.inbox import StatusNeeded
from bot.telegram.messages import KeyboardEdit, TextMessage
from bot.telegram.screens import Row, Screen, keyboard
from bot.telegram.session import GetMemberStatus
from bot.users import Caller
from bot.users.sent_files import SentFile


class Prompt(Record):
    """A question whose answer is the player's next message. Any command or button drops it."""

    kind = "prompt"

    id: int
    topic: str
    subject: str = ""
    lasting: bool = False
    """It is a conversation: messages do not drop it, and moves typed meanwhile are still played."""
    album: str = ""
    """The album that was last answered, whose photos come as messages of their own."""
    since: datetime | None = None
    """When they last wrote in it."""

    def keep(self, tx: Transaction) -> None:
        tx.save(self, timedelta(days=30 if self.lasting else 1))


@dataclass
class Visit(Caller):
    place: Place
    update: Update
    member_status: str | None = None
    """The sender's status in this group: None until Telegram is asked, and empty if that failed."""
    command: str = ""
    """The name of the command that was sent to this bot, in lower case."""
    arguments: str = ""
    pressed_text: int | None = None
    """The message whose button was pressed, if it is one that a screen can replace."""
    pressed_photo: int | None = None
    chat_title: str = ""
    prompt: Prompt | None = None
    toast: str = ""
    jump: str | None = None
    """A deep link that the answer to the press opens. It replaces the toast: with both, a client
    shows the text and opens nothing."""
    pressed_row: int | None = None
    """The row of the pressed button, counted from the bottom."""
    playing: bool = False
    """The player has an unfinished match, and this is their private chat."""
    forwarded: bool = False
    answered_button: str = ""
    """The data of a button that says what the message that this one replies to is about."""
    in_channel: bool = False

    @property
    def message(self) -> Message | None:
        return self.update.message

    @property
    def text(self) -> str:
        return (self.message and self.message.text) or ""

    @property
    def words(self) -> str:
        """The text of a private message that is no command."""
        return self.text if self.place.private and not self.text.startswith("/") else ""

    @property
    def written(self) -> FormattedText:
        """The message's text or caption, with its bold words, links and the like."""
        return formatted_text(self.message) if self.message else FormattedText()

    @property
    def photo(self) -> str:
        """The id of the message's photo in its largest size, if it has one."""
        return self.message.photo[-1].file_id if self.message and self.message.photo else ""

    @property
    def album(self) -> str:
        """The id of the album that the message is a part of, if it is."""
        return (self.message and self.message.media_group_id) or ""

    @property
    def button_data(self) -> str:
        return (self.update.callback_query and self.update.callback_query.data) or ""

    @property
    def bot_added(self) -> bool | None:
        """True if the bot has been added to this group or channel, and False if removed."""
        if (change := self.update.my_chat_member) is None or self.place.private:
            return None
        was_in = change.old_chat_member.status == "member"
        is_in = change.new_chat_member.status == "member"
        return None if was_in == is_in else is_in

    @property
    def file(self) -> SentFile | None:
        """The file that was sent in the private chat."""
        if not (self.message and self.place.private and (sent := self.message.document)):
            return None
        return SentFile(
            id=sent.file_id,
            name=sent.file_name or "",
            size=sent.file_size or 0,
            content_id=sent.file_unique_id,
            picture="image/" in (sent.mime_type or ""),
        )

    def asked_about(self, topic: str) -> Prompt | None:
        return self.prompt if self.prompt and self.prompt.topic == topic else None

    @property
    def is_asked(self) -> bool:
        """Whether a question waits, so that whatever is typed is its answer."""
        return self.prompt is not None and not self.prompt.lasting

    def ask(self, topic: str, subject: str = "", *, lasting: bool = False) -> None:
        """Have the person's next message taken as an answer. See `Routes.answer`."""
        Prompt(
            id=self.player.id,
            topic=topic,
            subject=subject,
            lasting=lasting,
            since=self.at,
            album=self.album,
        ).keep(self.tx)

    def is_admin(self) -> bool:
        """Whether the sender may decide for this group."""
        if self.message and self.message.sender_chat:
            # Only an admin can write in the group's own name. A channel's name proves nothing.
            return self.message.sender_chat.id == self.place.chat_id
        if self.member_status is None:
            raise StatusNeeded(GetMemberStatus(chat_id=self.place.chat_id, user_id=self.player.id))
        if not self.member_status:
            raise self.tr.refusal("I could not check who is an admin here. Try again.")
        return self.member_status in ("creator", "administrator")

    def require_admin(self) -> None:
        if not (self.place.private or self.is_admin()):
            raise self.tr.refusal("Only an admin of this group can do that.")

    def answer(self, text: str, *rows: Row) -> None:
        self.show(Screen.of(text, *rows))

    def show(self, screen: Screen) -> None:
        """Replace the screen that was pressed, or else send a new one."""
        self._post(screen, self.pressed_text)

    def send(self, screen: Screen) -> None:
        """A new message, whatever was pressed."""
        self._post(screen, None)

    def replace_pressed_button(self, new: InlineKeyboardButton) -> None:
        """Turn a switch, and leave its message and the other buttons as they are."""
        pressed = self.update.callback_query and self.update.callback_query.message
        if isinstance(pressed, Message) and pressed.reply_markup:
            rows, old = pressed.reply_markup.inline_keyboard, self.button_data
            keys = keyboard(*([new if k.callback_data == old else k for k in row] for row in rows))
            KeyboardEdit(place=self.place, message_id=pressed.message_id, keyboard=keys).post(
                self.tx
            )

    def _post(self, screen: Screen, replacing: int | None) -> None:
        """A channel's readers must not be able to make the bot write there."""
        if self.in_channel:
            self.jump = self.tx.links.to_bot("go-schedule")
        else:
            screen = self.adapted(screen)
            TextMessage(place=self.place, screen=screen, replacing=replacing).post(self.tx)

    def adapted(self, screen: Screen) -> Screen:
        """The screen with the way back to a match, and safe from a second tap."""
        if self.playing:
            screen = with_way_back(self.tr, screen)
        keys = screen.keyboard and keep_clear(screen.keyboard, self.pressed_row)
        return Screen(screen.text, keys)
