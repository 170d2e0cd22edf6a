"""The command menu and the descriptions that Telegram shows for the bot."""

from collections.abc import Iterator

from aiogram import Bot
from aiogram.methods import SetMyCommands, SetMyDescription, SetMyShortDescription, TelegramMethod
from aiogram.types import BotCommand, BotCommandScopeAllGroupChats

from bot.locales import Language, Translator
from bot.telegram.receipts import call


async def register_profile(bot: Bot) -> None:
    """A failure is no reason not to play: the next start tries again."""
    for code in (None, *Language):
        for method in _calls(Translator(Language.of_client(code)), code):
            await call(bot, method)


def _calls(tr: Translator, code: str | None) -> Iterator[TelegramMethod[bool]]:
    everywhere = {
        "play": tr("Set up a match"),
        "long": tr("Long nardy"),
        "short": tr("Short nardy"),
        "sprint": tr("Sprint"),
        "board": tr("Bring the board back"),
    }
    private = {
        "games": tr("My matches"),
        "settings": tr("Settings"),
        "language": tr("Change the language"),
    }
    menus = (
        (None, {"start": tr("Menu")} | everywhere | private),
        (BotCommandScopeAllGroupChats(), everywhere),
    )
    for scope, commands in menus:
        listed = (commands | {"help": tr("How to play")}).items()
        yield SetMyCommands(
            commands=[BotCommand(command=name, description=text) for name, text in listed],
            scope=scope,
            language_code=code,
        )
    short = tr("Nardy (backgammon) with friends, right in the chat.")
    more = tr("Send a link and play: no registration, a fair clock, and dice that you can check.")
    yield SetMyShortDescription(short_description=short, language_code=code)
    yield SetMyDescription(description=f"{short} {more}", language_code=code)
