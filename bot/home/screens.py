"""The welcome, the help and the choice of language."""

from aiogram.filters.callback_data import CallbackData
from aiogram.types import InlineKeyboardMarkup

from bot.locales import LANGUAGE_NAMES, Language
from bot.navigation import Go, Page, menu_button
from bot.play import games, seating
from bot.play.presses import Deed
from bot.play.setups import Setup
from bot.telegram.screens import Row, Screen, button, keyboard, link, paragraphs
from bot.visits import Visit
from bot.vocabulary import GAMES, variant_label


class SetLanguage(CallbackData, prefix="lang"):
    language: Language


async def welcome(visit: Visit) -> Screen:
    text = visit.tr(
        "🎲 <b>Nardy with friends, right in the chat</b>\n\n"
        "Pick a game and send a friend the link. Long and short nardy can be played at leisure; "
        "a sprint has three checkers a side and takes a few minutes."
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
            "6 to 1. The first to bear off wins. In short nardy and sprint a lone checker can be "
            "hit and starts again from the bar; in long nardy one checker closes a point."
        ),
        tr(
            "Each button under the board is a move: 24→18 goes from point 24 to 18, and * marks "
            "a hit. Before rolling you may offer to double the stakes."
        ),
        tr(
            "<b>Commands</b>\n"
            "/play — choose a game, a clock and an opponent\n"
            "/long, /short, /sprint — invite a friend; /long 5 plays to 5 points\n"
            "/games — your matches\n"
            "/board — bring the board back\n"
            "/settings — moves and board; /language — Русский / English"
        ),
        tr("/computer — play the computer; paste an XGID to see its best plays"),
        tr("/me, /top, /history, /export — ratings and past matches; /privacy — your data"),
        tr("/club, /schedule, /reminders — the club and its tournaments"),
        tr("In any chat, type @{bot} to send an invite.", bot=visit.bot_username),
    )
    play = button(tr("🎲 New match"), Go(page=Page.PLAY), "primary")
    add = link(tr("👥 Add to a group"), f"https://t.me/{visit.bot_username}?startgroup=play")
    return Screen(text, keyboard([play], [add], [menu_button(tr)]))


def group_help(visit: Visit) -> Screen:
    tr = visit.tr
    text = tr(
        "🎲 <b>Nardy right in this chat</b>\n\n"
        "Challenge anyone with /long@{bot}, /short@{bot} or /sprint@{bot}. To challenge one "
        "person, send the command as a reply or add their @name. Everyone can watch; "
        "/board@{bot} brings the board back down.",
        bot=visit.bot_username,
    )
    return Screen(text, keyboard([button(tr("🎲 New match"), Go(page=Page.PLAY), "primary")]))


def languages(visit: Visit) -> Screen:
    keys = [button(name, SetLanguage(language=code)) for code, name in LANGUAGE_NAMES.items()]
    return Screen("Язык / Language", keyboard(keys, [menu_button(visit.tr)]))


async def _menu(visit: Visit) -> InlineKeyboardMarkup:
    tr = visit.tr
    invites = [
        button(variant_label(tr, game), Setup(game).press(Deed.QUICK), "primary") for game in GAMES
    ]
    return keyboard(
        await _way_back(visit),
        invites,
        [button(tr("🤖 Play the computer"), Go(page=Page.COMPUTER))],
        [button(tr("🎲 Other terms or opponent"), Go(page=Page.PLAY))],
        [
            button(tr("🗓 Tournaments"), Go(page=Page.SCHEDULE)),
            button(tr("🏠 Club"), Go(page=Page.CLUB)),
        ],
        [
            button(tr("❓ Help"), Go(page=Page.HELP)),
            button(tr("⚙️ Settings"), Go(page=Page.SETTINGS)),
        ],
        [
            button(tr("📈 My results"), Go(page=Page.ME)),
            button("🌐 Язык / Language", Go(page=Page.LANGUAGE)),
        ],
    )


async def _way_back(visit: Visit) -> Row:
    tr = visit.tr
    if await seating.timed_table(visit.tx, visit.player.id):
        return [button(tr("♟ Back to the board"), Go(page=Page.BOARD), "success")]
    if not (tables := await seating.tables_of(visit.tx, visit.player.id)):
        return []
    waiting = sum(games.awaits(visit, table) for table in tables)
    label = tr("♟ My matches") + (f" · 👉 {waiting}" if waiting else "")
    return [button(label, Go(page=Page.GAMES), "success" if waiting else None)]
