"""The general commands. This router comes last, so it also gets what no feature has claimed."""

from aiogram import F, Router
from aiogram.filters import (
    JOIN_TRANSITION,
    ChatMemberUpdatedFilter,
    Command,
    CommandObject,
    CommandStart,
)
from aiogram.types import Document

from bot.chat.navigation import InPrivate, Page, route
from bot.chat.visit import Visit
from bot.club.notify.subscribe_screens import reminders_screen
from bot.computer import match_files
from bot.home import preferences, privacy, screens
from bot.play import my_matches
from bot.play.lobby import accept_invite
from bot.telegram.screens import Blank

router = Router(name="home")


@router.my_chat_member(ChatMemberUpdatedFilter(JOIN_TRANSITION), ~InPrivate())
@router.message(Command("start", "help", ignore_case=True), ~InPrivate())
async def greet_group(_: object, visit: Visit, command: CommandObject | None = None) -> None:
    # A link that adds the bot to a group also sends /start, and one greeting is enough.
    if not (command and command.command == "start" and command.args):
        visit.show(screens.group_help(visit))


@route(router, Page.HELP, "help")
async def explain(_: object, visit: Visit) -> None:
    visit.show(screens.help_screen(visit))


@route(router, Page.SETTINGS, "settings")
async def settings(_: object, visit: Visit) -> None:
    visit.show(await preferences.settings_screen(visit))


@route(router, Page.LANGUAGE, "language")
async def pick_language(_: object, visit: Visit) -> None:
    visit.show(screens.languages(visit))


@route(router, Page.ZONE)
async def pick_zone(_: object, visit: Visit) -> None:
    visit.show(await preferences.zones_screen(visit))


@route(router, Page.REMINDERS_ZONE)
async def pick_zone_for_reminders(_: object, visit: Visit) -> None:
    visit.show(await preferences.zones_screen(visit, back=Page.REMINDERS))


@route(router, Page.MUTED)
async def list_muted(_: object, visit: Visit) -> None:
    visit.show(await preferences.muted_screen(visit))


@route(router, Page.PRIVACY, "privacy")
@router.callback_query(privacy.Listed.filter(), InPrivate())
async def explain_privacy(
    _: object, visit: Visit, callback_data: privacy.Listed | None = None
) -> None:
    await privacy.show_privacy(visit, callback_data.on if callback_data else None)


@route(router, Page.FORGET, "forget")
async def ask_to_forget(_: object, visit: Visit) -> None:
    await privacy.ask_to_forget(visit)


@router.callback_query(privacy.Forget.filter(), InPrivate())
async def forget(_: object, visit: Visit) -> None:
    await privacy.forget(visit)


@route(router, Page.MENU)
async def menu(_: object, visit: Visit) -> None:
    visit.show(await screens.welcome(visit))


@router.message(CommandStart(deep_link=True), InPrivate())
async def open_link(_: object, command: CommandObject, visit: Visit) -> None:
    await accept_invite.open_link(visit, (command.args or "").strip())


@router.message(Command("start", ignore_case=True), InPrivate())
async def start(_: object, visit: Visit) -> None:
    visit.show(await screens.welcome(visit))
    await my_matches.bring_missed_boards(visit)


@router.callback_query(screens.SetMenuGame.filter(), InPrivate())
async def set_menu_game(_: object, callback_data: screens.SetMenuGame, visit: Visit) -> None:
    preferences.set_menu_game(visit, cube_match=callback_data.cube_match)
    visit.show(await screens.welcome(visit))


@router.callback_query(screens.SetLanguage.filter(), InPrivate())
async def set_language(_: object, callback_data: screens.SetLanguage, visit: Visit) -> None:
    await preferences.change(visit, preferences.Setting.LANGUAGE, callback_data.language)
    visit.show(await screens.welcome(visit))


@router.callback_query(preferences.Choose.filter(), InPrivate())
async def choose(_: object, callback_data: preferences.Choose, visit: Visit) -> None:
    await preferences.change(visit, callback_data.setting, callback_data.value)
    from_reminders = callback_data.setting is preferences.Setting.REMINDERS_ZONE
    visit.show(await (reminders_screen if from_reminders else preferences.settings_screen)(visit))


@router.message(F.document.file_name.lower().endswith(".txt"), F.document.as_("file"), InPrivate())
async def text_file(_: object, file: Document, visit: Visit) -> None:
    """Some programs name a match file so. An organiser's is taken for a schedule."""
    await match_files.receive(visit, file)


@router.message(InPrivate())
async def unknown_message(_: object, visit: Visit) -> None:
    visit.show(await screens.not_understood(visit))


@router.callback_query(Blank.filter())
async def blank_press(_: object) -> None:
    """The press is only answered, so that the button stops spinning."""


@router.callback_query()
async def unknown_press(_: object, visit: Visit) -> None:
    raise visit.stale_button()
