"""The command menu and the descriptions that Telegram shows for the bot."""

from collections.abc import Iterable

from aiogram import Bot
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

from bot.chat.page_links import LINKS
from bot.club.club_changes import PROFILE_TIMER
from bot.club.club_record import current_club
from bot.club.clubfile import Club, text_in
from bot.club.organisers import load_organisers
from bot.locales import Language, Translator
from bot.storage.places import Place
from bot.storage.store import Store, Transaction
from bot.storage.timers import Timer
from bot.telegram.outbox_items import Lane, OutboxItem, PreparedCall
from bot.telegram.send_results import SendStatus, call
from bot.text import shortened

_MENU_IS_PAGE = "pages:menu"
_CODES = (None, *Language)
_NO_CHAT = Place(1)
"""The queue of calls that go to no chat."""


async def register_profile(bot: Bot, admins: Iterable[int], club: Club | None = None) -> None:
    """Send the commands and descriptions to Telegram. After a failure the next start tries
    again."""
    for code in _CODES:
        scopes = (BotCommandScopeChat(chat_id=admin) for admin in admins)
        menus = (
            _commands(code, scope) for scope in (None, BotCommandScopeAllGroupChats(), *scopes)
        )
        for method in (*menus, *_descriptions(code, club or Club())):
            await call(bot, method)


class ProfileCall(OutboxItem):
    """One call that brings the descriptions, or one person's commands, up to date."""

    kind = "profile"
    drawn_late = True

    code: str | None = None
    person: int | None = None
    short: bool = False

    @property
    def subject(self) -> str:
        return f"{self.person}/{self.code}/{self.short}"

    @property
    def lane(self) -> Lane:
        return Lane.BULK

    async def prepare(self, tx: Transaction) -> PreparedCall:
        if self.person is None:
            return PreparedCall(_descriptions(self.code, await current_club(tx))[not self.short])
        scope = BotCommandScopeChat(chat_id=self.person)
        if self.person in (await load_organisers(tx)).ids:
            return PreparedCall(_commands(self.code, scope))
        return PreparedCall(DeleteMyCommands(scope=scope, language_code=self.code))


async def _refresh(tx: Transaction, person: str) -> None:
    for code in _CODES:
        for short in [False] if person else [False, True]:
            ProfileCall(
                place=_NO_CHAT, code=code, person=int(person) if person else None, short=short
            ).post(tx)


REFRESH = Timer(PROFILE_TIMER, _refresh)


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


def _commands(
    code: str | None, scope: BotCommandScopeAllGroupChats | BotCommandScopeChat | None
) -> SetMyCommands:
    """The commands for private chats, for groups or, in one chat's scope, for an organiser."""
    tr = Translator(Language.of_client(code))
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
        "lesson": tr("Book a first lesson"),
        "contact": tr("Write to the organiser"),
        "settings": tr("Settings"),
        "language": tr("Change the language"),
    }
    commands = private
    if isinstance(scope, BotCommandScopeChat):
        commands = {
            "week": tr("The club's week"),
            "event": tr("Add a tournament"),
            "announce": tr("Send an announcement"),
            "setup": tr("Edit the club"),
        } | private
    elif scope:
        commands = everywhere | {"subscribe": tr("Tournament news here")}
    listed = (commands | {"help": tr("How to play")}).items()
    return SetMyCommands(
        commands=[BotCommand(command=name, description=text) for name, text in listed],
        scope=scope,
        language_code=code,
    )


def _descriptions(code: str | None, club: Club) -> list[TelegramMethod[bool]]:
    """The calls that set the short description and the long one."""
    tr = Translator(Language.of_client(code))
    name = shortened(text_in(tr, club.name), 64)
    short = f"{name}. " * bool(name) + tr("Nardy (backgammon) with friends, right in the chat.")
    more = tr("Send a link and play: no registration, a fair clock, and dice that you can check.")
    return [
        SetMyShortDescription(short_description=shortened(short, 120), language_code=code),
        SetMyDescription(description=f"{short} {more}", language_code=code),
    ]
