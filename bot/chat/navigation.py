"""The screens that any feature may link to."""

from enum import StrEnum

from aiogram.types import InlineKeyboardButton

from bot.links import Links
from bot.locales import Translator
from bot.telegram.screens import Press, Screen, Style, button, link


class Page(StrEnum):
    MENU = "menu"
    HELP = "help"
    LANGUAGE = "language"
    MORE = "more"
    LOBBY = "lobby"
    SEEK_ALERTS = "alerts"
    FRIEND = "friend"
    PLAY = "play"
    BOARD = "board"
    GAMES = "games"
    SETTINGS = "settings"
    ZONE = "zone"
    REMINDERS_ZONE = "rzone"
    MUTED = "muted"
    CLUB = "club"
    SCHEDULE = "schedule"
    REMINDERS = "reminders"
    TOURNAMENT = "tournament"
    TOURNAMENTS = "tournaments"
    FIRST_LESSON = "lesson"
    CONTACT = "contact"
    WEEK = "week"
    EDIT_CLUB = "setup"
    ORGANISERS = "organisers"
    ANNOUNCE = "announce"
    CHATS = "chats"
    NEW_EVENT = "event"
    COMPUTER = "computer"
    LEARN = "learn"
    RULES = "rules"
    GLOSSARY = "glossary"
    PUZZLE = "puzzle"
    BLUNDERS = "blunders"
    ERROR_RATES = "errors"
    HISTORY = "history"
    ME = "me"
    TOP = "top"
    PRIVACY = "privacy"
    FORGET = "forget"
    SITE = "site"

    def button(self, label: str, style: Style | None = None) -> InlineKeyboardButton:
        return button(label, Go(page=self), style)

    def link(self, links: Links, label: str, style: Style | None = None) -> InlineKeyboardButton:
        """A button for a group, which opens the page in the private chat."""
        return link(label, links.to_bot(f"go-{self}"), style)


class Go(Press, prefix="go"):
    page: Page


def menu_button(tr: Translator) -> InlineKeyboardButton:
    return Page.MENU.button(tr("‹ Menu"))


def screen_with_menu(tr: Translator, text: str) -> Screen:
    new_match = Page.PLAY.button(tr("🎲 New match"))
    return Screen.of(text, [new_match], [menu_button(tr)])


def link_to_private(tr: Translator, links: Links, page: Page) -> Screen:
    """The answer to someone who asks for a page in a group."""
    opening = page.link(links, tr("Open"), "primary")
    return Screen.of(tr("That is in your private chat with me."), [opening])


def with_way_back(tr: Translator, screen: Screen) -> Screen:
    """The screen with a button back to the board, unless it has one. At the top it shifts none."""
    rows = screen.keyboard.inline_keyboard if screen.keyboard else []
    leading_there = ("go:board", "go:games", "show:", "tm:")
    if any((key.callback_data or "").startswith(leading_there) for row in rows for key in row):
        return screen
    return Screen.of(screen.text, [Page.BOARD.button(tr("♟ Back to the board"))], *rows)
