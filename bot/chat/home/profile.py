"""The command menu, the descriptions and the menu button that Telegram shows for the bot."""

from collections.abc import Iterable
from functools import cache
from typing import TypeAlias

from aiogram.methods import (
    DeleteMyCommands,
    SetChatMenuButton,
    SetMyCommands,
    SetMyDescription,
    SetMyShortDescription,
    TelegramMethod,
)
from aiogram.types import (
    BotCommand,
    BotCommandScopeAllGroupChats,
    BotCommandScopeChat,
    MenuButtonDefault,
    MenuButtonWebApp,
    WebAppInfo,
)

from bot.club.clubfile import Club, text_in
from bot.locales import Language, Translator
from bot.text import shortened

_CODES = (None, *Language)

ProfileMethod: TypeAlias = TelegramMethod[bool]


def command_calls(chats: Iterable[int]) -> dict[str, ProfileMethod]:
    """The calls that set every command menu, each under a name that `clearing_call` can read."""
    names = ("private", "groups", *map(str, chats))
    return {f"{name}/{code or ''}": _commands(name, code) for name in names for code in _CODES}


def clearing_call(name: str) -> ProfileMethod:
    """The call that takes away the menu of a former organiser, or of a former club group."""
    chat, _, code = name.partition("/")
    scope = BotCommandScopeChat(chat_id=int(chat))
    return DeleteMyCommands(scope=scope, language_code=code or None)


def description_calls(club: Club, *, short: bool) -> dict[str, ProfileMethod]:
    return {code or "": _descriptions(code, club)[not short] for code in _CODES}


def menu_button_call(page: str) -> ProfileMethod:
    """The call that has the menu button open that page or, with none, the commands."""
    # Telegram has one label for all languages.
    opening = MenuButtonWebApp(text="🎲", web_app=WebAppInfo(url=page)) if page else None
    return SetChatMenuButton(menu_button=opening or MenuButtonDefault())


@cache
def _commands(chats: str, code: str | None) -> SetMyCommands:
    """The commands for `private` chats, for `groups`, or for the organiser or the club's group with
    that id. Each menu has ten at most, and /help names the rest."""
    tr = Translator(Language.of_client(code))
    labels = {
        "start": tr("Menu"),
        "lobby": tr("Find an opponent"),
        "play": tr("Set up a match"),
        "long": tr("Long nardy to 3 points"),
        "short": tr("Short nardy to 3 points"),
        "sprint": tr("Sprint to 3 points"),
        "computer": tr("Play the computer"),
        "games": tr("My matches"),
        "board": tr("Bring the board back"),
        "cup": tr("This group's own tournament"),
        "puzzle": tr("Puzzle of the day"),
        "top": tr("The best players"),
        "learn": tr("Learn to play"),
        "schedule": tr("Tournaments"),
        "tournament": tr("The tournament under way"),
        "standings": tr("Tournament standings"),
        "club": tr("About the club"),
        "settings": tr("Settings"),
        "week": tr("The club's week"),
        "event": tr("Add a tournament"),
        "announce": tr("Send an announcement"),
        "help": tr("How to play, and all commands"),
    }
    scope: BotCommandScopeAllGroupChats | BotCommandScopeChat | None
    if chats == "private":
        scope, names = None, "start lobby play computer games learn schedule club settings help"
    elif chats == "groups":
        scope, names = (
            BotCommandScopeAllGroupChats(),
            "play long short sprint cup board top puzzle help",
        )
    else:
        scope = BotCommandScopeChat(chat_id=int(chats))
        names = "start week event announce tournament schedule lobby play games help"
        if int(chats) < 0:
            names = "play cup lobby board top puzzle schedule standings club help"
    listed = ((name, labels[name]) for name in names.split())
    return SetMyCommands(
        commands=[BotCommand(command=name, description=text) for name, text in listed],
        scope=scope,
        language_code=code,
    )


def _descriptions(code: str | None, club: Club) -> list[ProfileMethod]:
    """The calls that set the short description and the long one."""
    tr = Translator(Language.of_client(code))
    name = shortened(text_in(tr, club.name), 64)
    short = f"{name}. " * bool(name) + tr("Nardy (backgammon) with friends, right in the chat.")
    more = tr("Send a link and play: no registration, a fair clock, and dice that you can check.")
    return [
        SetMyShortDescription(short_description=shortened(short, 120), language_code=code),
        SetMyDescription(description=f"{short} {more}", language_code=code),
    ]
