"""The screens that any feature may link to."""

from collections.abc import Callable
from enum import StrEnum

from aiogram import Router
from aiogram.dispatcher.event.handler import CallbackType
from aiogram.filters import Command, Filter
from aiogram.filters.callback_data import CallbackData
from aiogram.types import CallbackQuery, InlineKeyboardButton, Message

from bot.chat.visit import Visit
from bot.locales import Translator
from bot.telegram.screens import Screen, button, keyboard, link


class Page(StrEnum):
    MENU = "menu"
    HELP = "help"
    LANGUAGE = "language"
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


class Go(CallbackData, prefix="go"):
    page: Page


class Opens(Filter):
    """Matches a press or a deep link that leads to the page."""

    def __init__(self, page: Page) -> None:
        self._page, self._data = page, Go(page=page).pack()

    async def __call__(self, event: CallbackQuery | Message) -> bool:
        if isinstance(event, Message):
            return event.text == f"/start go-{self._page}"
        return event.data == self._data


class Follows(Filter):
    """Matches the deep links `<prefix>-<payload>`, and hands the payload to the handler."""

    def __init__(self, prefix: str) -> None:
        self._start = f"/start {prefix}-"

    async def __call__(self, message: Message, visit: Visit) -> bool | dict[str, str]:
        text = message.text or ""
        if visit.place.private and text.startswith(self._start):
            return {"payload": text.removeprefix(self._start).strip()}
        return False


class Answers(Filter):
    """Matches the text that answers a prompt, and hands over the prompt's subject."""

    def __init__(self, topic: str) -> None:
        self._topic = topic

    async def __call__(self, message: Message, visit: Visit) -> bool | dict[str, str]:
        prompt, text = visit.prompt, message.text
        if prompt and prompt.topic == self._topic and text and not text.startswith("/"):
            return {"subject": prompt.subject, "answer": text}
        return False


class InPrivate(Filter):
    async def __call__(self, _: object, visit: Visit) -> bool:
        return visit.place.private


def route(router: Router, page: Page, *commands: str) -> Callable[[CallbackType], CallbackType]:
    """Serve a page of the private chat by button, link and command. A group is sent a link."""

    async def from_group(_: object, visit: Visit) -> None:
        key = link(visit.tr("Open"), visit.deep_link(f"go-{page}"), "primary")
        visit.show(Screen(visit.tr("That is in your private chat with me."), keyboard([key])))

    def register(handler: CallbackType) -> CallbackType:
        router.callback_query.register(handler, Opens(page), InPrivate())
        router.message.register(handler, Opens(page), InPrivate())
        if commands:
            router.message.register(handler, Command(*commands, ignore_case=True), InPrivate())
            router.message.register(from_group, Command(*commands, ignore_case=True))
        return handler

    return register


def menu_button(tr: Translator) -> InlineKeyboardButton:
    return button(tr("‹ Menu"), Go(page=Page.MENU))


def screen_with_menu(tr: Translator, text: str) -> Screen:
    new_match = button(tr("🎲 New match"), Go(page=Page.PLAY))
    return Screen(text, keyboard([new_match], [menu_button(tr)]))
