"""The welcome, the help and the choice of language."""

from aiogram.filters.callback_data import CallbackData
from aiogram.types import InlineKeyboardMarkup

from bot.locales import Language
from bot.navigation import Go, Page, menu_button
from bot.play import seating
from bot.play.hosting import DEFAULT_LENGTH
from bot.play.presses import NewInvite
from bot.telegram.screens import Screen, button, keyboard, paragraphs
from bot.visits import Visit
from rules import Variant


class SetLanguage(CallbackData, prefix="lang"):
    language: Language


async def welcome(visit: Visit) -> Screen:
    text = visit.tr(
        "🎲 <b>Nardy with friends, right in the chat</b>\n\n"
        "Send a friend a link and play. A sprint has three checkers a side and takes a few minutes."
    )
    return Screen(text, await _menu(visit))


async def not_understood(visit: Visit) -> Screen:
    text = visit.tr("I only understand buttons and commands; /help lists them. What shall we do?")
    return Screen(text, await _menu(visit))


def help_screen(visit: Visit) -> Screen:
    tr = visit.tr
    text = paragraphs(
        tr(
            "<b>How to play</b>\n"
            "Move your checkers from point 24 towards 1, and bear them off once all are on points "
            "6 to 1. Two checkers close a point; a lone one can be hit and starts again from the "
            "bar. The first to bear off wins 1 point, 2 for a mars and 3 for a koks."
        ),
        tr(
            "Each button under the board is a move: 24→18 goes from point 24 to 18, and * marks "
            "a hit. Before rolling you may offer to double the stakes."
        ),
        tr(
            "<b>Commands</b>\n"
            "/sprint — invite a friend; /sprint 5 plays to 5 points\n"
            "/board — bring the board back\n"
            "/language — Русский / English"
        ),
    )
    play = button(tr("🎲 New match"), Go(page=Page.PLAY), "primary")
    return Screen(text, keyboard([play], [menu_button(tr)]))


def languages(visit: Visit) -> Screen:
    names = {Language.RUSSIAN: "Русский", Language.ENGLISH: "English"}
    keys = [button(name, SetLanguage(language=language)) for language, name in names.items()]
    return Screen("Язык / Language", keyboard(keys, [menu_button(visit.tr)]))


async def _menu(visit: Visit) -> InlineKeyboardMarkup:
    tr = visit.tr
    extras = [
        button(tr("❓ Help"), Go(page=Page.HELP)),
        button("🌐 Язык / Language", Go(page=Page.LANGUAGE)),
    ]
    if await seating.timed_table(visit.tx, visit.player.id):
        return keyboard([button(tr("♟ Back to the board"), Go(page=Page.BOARD), "primary")], extras)
    sprint = NewInvite(variant=Variant.SPRINT, length=DEFAULT_LENGTH)
    return keyboard(
        [button(tr("⚡ Sprint with a friend"), sprint, "primary")],
        [button(tr("Another match length"), Go(page=Page.PLAY))],
        extras,
    )
