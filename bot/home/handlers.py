"""Included last, so that it also receives what no feature has claimed."""

from aiogram import Router
from aiogram.filters import Command

from bot.home import screens
from bot.navigation import InPrivate, Opens, Page
from bot.play.turns import redraw_boards_of
from bot.players import choose_language
from bot.visits import Declined, Visit

router = Router(name="home")


@router.message(Command("start", ignore_case=True), InPrivate())
@router.callback_query(Opens(Page.MENU), InPrivate())
async def start(_: object, visit: Visit) -> None:
    visit.show(await screens.welcome(visit))


@router.message(Command("help", ignore_case=True), InPrivate())
@router.callback_query(Opens(Page.HELP), InPrivate())
async def explain(_: object, visit: Visit) -> None:
    visit.show(screens.help_screen(visit))


@router.message(Command("language", ignore_case=True), InPrivate())
@router.callback_query(Opens(Page.LANGUAGE), InPrivate())
async def pick_language(_: object, visit: Visit) -> None:
    visit.show(screens.languages(visit))


@router.callback_query(screens.SetLanguage.filter(), InPrivate())
async def set_language(_: object, callback_data: screens.SetLanguage, visit: Visit) -> None:
    choose_language(visit.tx, visit.player, callback_data.language)
    visit.show(await screens.welcome(visit))
    await redraw_boards_of(visit)


@router.message(InPrivate())
async def unknown_message(_: object, visit: Visit) -> None:
    visit.show(await screens.not_understood(visit))


@router.callback_query()
async def unknown_press(_: object, visit: Visit) -> None:
    raise Declined(visit.tr("That button no longer works. /start opens the menu."))
