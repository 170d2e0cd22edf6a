"""One update as a handler sees it: who came, from where, and the means to answer."""

from dataclasses import dataclass
from datetime import datetime

from bot.chat.prompts import Prompt
from bot.chat.way_back import with_way_back
from bot.locales import Translator
from bot.settings import Settings
from bot.storage.places import Place
from bot.storage.store import Transaction
from bot.telegram.double_taps import keep_clear
from bot.telegram.messages import TextMessage
from bot.telegram.screens import Screen
from bot.users.players import Player


class Declined(Exception):
    """Refuses an update and undoes what its handler did. The text becomes a toast or a reply."""


@dataclass
class Visit:
    tx: Transaction
    settings: Settings
    bot_username: str
    player: Player
    place: Place
    at: datetime
    """When the update reached us."""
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
    """The data of the first button of the message that this one replies to."""
    in_channel: bool = False

    @property
    def anonymous(self) -> bool:
        """Whether an admin or a channel wrote in a chat's name. `player` then stands for that chat,
        and is not saved."""
        return self.player.id < 0

    @property
    def tr(self) -> Translator:
        return self.player.tr

    def show(self, screen: Screen) -> None:
        """Replace the screen that was pressed, or else send a new one."""
        self._post(screen, self.pressed_text)

    def send(self, screen: Screen) -> None:
        """A new message, whatever was pressed."""
        self._post(screen, None)

    def _post(self, screen: Screen, replacing: int | None) -> None:
        """A channel's readers must not be able to make the bot write there."""
        if self.in_channel:
            self.jump = self.deep_link("go-schedule")
        else:
            TextMessage(place=self.place, screen=self.adapted(screen), replacing=replacing).post(
                self.tx
            )

    def adapted(self, screen: Screen) -> Screen:
        """The screen with the way back to a match, and safe from a second tap."""
        if self.playing:
            screen = with_way_back(self.tr, screen)
        return Screen(
            screen.text, screen.keyboard and keep_clear(screen.keyboard, self.pressed_row)
        )

    def stale_button(self) -> Declined:
        return Declined(self.tr("That button no longer works. /start opens the menu."))

    def deep_link(self, payload: str) -> str:
        return deep_link(self.bot_username, payload)


def deep_link(bot_username: str, payload: str) -> str:
    """A link that opens the private chat with the bot and sends `/start <payload>`."""
    return f"https://t.me/{bot_username}?start={payload}"
