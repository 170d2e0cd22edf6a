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


def command_calls(organisers: Iterable[int]) -> dict[str, ProfileMethod]:
    """The calls that set every command menu, each under a name that `clearing_call` can read."""
    names = ("private", "groups", *map(str, organisers))
    return {f"{name}/{code or ''}": _commands(name, code) for name in names for code in _CODES}


def clearing_call(name: str) -> ProfileMethod:
    """The call that takes away the menu of someone who is no longer an organiser."""
    person, _, code = name.partition("/")
    scope = BotCommandScopeChat(chat_id=int(person))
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
    """The commands for `private` chats, for `groups`, or for the organiser with that id."""
    tr = Translator(Language.of_client(code))
    everywhere = {
        "play": tr("Set up a match"),
        "long": tr("Long nardy"),
        "short": tr("Short nardy"),
        "sprint": tr("Sprint"),
        "board": tr("Bring the board back"),
        "resign": tr("Resign"),
        "puzzle": tr("Puzzle of the day"),
        "top": tr("The best players"),
        "schedule": tr("Tournaments"),
        "tournament": tr("The tournament under way"),
        "standings": tr("Tournament standings"),
        "season": tr("The season's table"),
        "club": tr("About the club"),
    }
    private = {
        "start": tr("Menu"),
        "games": tr("My matches"),
        **everywhere,
        "me": tr("My results"),
        "history": tr("Finished matches"),
        "computer": tr("Play the computer"),
        "learn": tr("Learn to play"),
        "rules": tr("Rules"),
        "reminders": tr("Tournament reminders"),
        "lesson": tr("Book a first lesson"),
        "contact": tr("Write to the organiser"),
        "settings": tr("Settings"),
        "language": tr("Change the language"),
    }
    commands = private
    scope: BotCommandScopeAllGroupChats | BotCommandScopeChat | None = None
    if chats.isdecimal():
        scope = BotCommandScopeChat(chat_id=int(chats))
        commands = {
            "week": tr("The club's week"),
            "event": tr("Add a tournament"),
            "announce": tr("Send an announcement"),
            "setup": tr("Edit the club"),
        } | private
    elif chats == "groups":
        scope = BotCommandScopeAllGroupChats()
        commands = everywhere | {"subscribe": tr("Tournament news here")}
    listed = (commands | {"help": tr("How to play")}).items()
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
