"""The command menu and the descriptions that Telegram shows for the bot."""

from collections.abc import Iterable, Iterator

from aiogram import Bot
from aiogram.methods import (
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

from bot.chat.page_links import LINKS
from bot.locales import Language, Translator
from bot.storage.store import Store, Transaction
from bot.telegram.send_results import SendStatus, call

_MENU_IS_PAGE = "pages:menu"


async def register_profile(bot: Bot, admins: Iterable[int]) -> None:
    """Send the commands and descriptions to Telegram. After a failure the next start tries
    again."""
    for code in (None, *Language):
        for method in _calls(Translator(Language.of_client(code)), code, admins):
            await call(bot, method)


async def register_menu_button(bot: Bot, store: Store) -> None:
    """Have the menu button open the page or, once there is none any more, the commands again."""

    async def note(tx: Transaction) -> None:
        tx.command(*(("SET", _MENU_IS_PAGE, 1) if links else ("DEL", _MENU_IS_PAGE)))

    links = LINKS.get()
    was_page = await store.transact(lambda tx: tx.read(_MENU_IS_PAGE))
    if links or was_page:
        # Telegram has one label for all languages.
        page = MenuButtonWebApp(text="🎲", web_app=WebAppInfo(url=links.home)) if links else None
        result = await call(bot, SetChatMenuButton(menu_button=page or MenuButtonDefault()))
        if result.fate is SendStatus.ACCEPTED:
            await store.transact(note)


def _calls(
    tr: Translator, code: str | None, admins: Iterable[int]
) -> Iterator[TelegramMethod[bool]]:
    everywhere = {
        "play": tr("Set up a match"),
        "long": tr("Long nardy"),
        "short": tr("Short nardy"),
        "sprint": tr("Sprint"),
        "board": tr("Bring the board back"),
        "resign": tr("Resign match"),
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
        "settings": tr("Settings"),
        "language": tr("Change the language"),
    }
    organiser = {"event": tr("Add a tournament")} | private
    menus = (
        (None, private),
        (BotCommandScopeAllGroupChats(), everywhere | {"subscribe": tr("Tournament news here")}),
        *((BotCommandScopeChat(chat_id=admin), organiser) for admin in admins),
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
