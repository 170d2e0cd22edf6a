"""The welcome, the help and the choice of language."""

from aiogram.types import InlineKeyboardMarkup

from bot.chat import Page, Visit, bold, menu_button
from bot.chat.club.screens import contact_row
from bot.chat.play import my_matches
from bot.chat.play.presses import PlanAction, PlanPress
from bot.club.club_record import current_club
from bot.club.clubfile import text_in
from bot.games import GAMES
from bot.locales import LANGUAGE_NAMES, Language
from bot.matches import seating
from bot.matches.lobby.match_setup import quick_setup
from bot.telegram.screens import Press, Row, Screen, button, in_rows, keyboard, link, option
from bot.text import lines, paragraphs
from bot.tournaments.context import any_due
from bot.wording.events import first_lesson_label
from bot.wording.terms import variant_label


class SetLanguage(Press, prefix="lang"):
    language: Language


class SetMenuGame(Press, prefix="quick"):
    cube_match: bool


async def welcome(visit: Visit) -> Screen:
    text = visit.tr(
        "🎲 <b>Nardy right in the chat</b>\nPick a game to invite a friend, or play the computer."
    )
    terms = (
        visit.tr("A match goes to 3 points, with the doubling cube.")
        if visit.player.preferences.cube_match
        else visit.tr("One game, with no cube and no hurry. Only a sprint has a clock.")
    )
    name = text_in(visit.tr, (await current_club(visit.tx)).name)
    return Screen(paragraphs(f"🏠 {bold(name)}" if name else "", text, terms), await _menu(visit))


async def not_understood(visit: Visit) -> Screen:
    text = visit.tr("I did not understand that. Ask me about the rules or the club, or see /help.")
    menu = await _menu(visit)
    if contact := await contact_row(visit):
        menu.inline_keyboard.insert(0, [*contact])
    return Screen(text, menu)


def help_screen(visit: Visit) -> Screen:
    tr = visit.tr
    text = paragraphs(
        tr(
            "<b>How to play</b>\n"
            "Each button under the board is a move: 24→18 goes from point 24 to 18, and * marks "
            "a hit. You can also type a move, like 13/9 6/3, or just ask me about the rules."
        ),
        lines(
            tr("/long, /short, /sprint — invite a friend; /long 5 plays to 5 points"),
            tr("/play — choose a game, a clock and an opponent"),
            tr("/computer — play the computer; send an XGID or a .mat file for analysis"),
            tr("/games, /board — your matches, and the board back at the bottom; /resign"),
            tr("/learn, /rules, /puzzle — lessons, rules and the day's puzzle"),
            tr("/me, /top, /history, /export — ratings and past matches; /privacy — your data"),
            tr("/club, /schedule, /reminders — the club and its tournaments"),
            tr("/lesson, /contact — book a first lesson, write to the organiser"),
            tr("/tournament, /standings, /season — your next match and the tables"),
            tr("/settings — moves and board; /language — Русский / English"),
            tr("/site — the club in a browser, without Telegram") * bool(visit.tx.links.origin),
        ),
        tr("In any chat, type @{bot} to send an invite.", bot=visit.tx.links.bot_username),
    )
    add = link(
        tr("👥 Add to a group"), f"https://t.me/{visit.tx.links.bot_username}?startgroup=play"
    )
    return Screen.of(text, [add], [Page.RULES.button(tr("📖 Rules")), menu_button(tr)])


def group_help(visit: Visit) -> Screen:
    tr = visit.tr
    text = tr(
        "🎲 <b>Nardy right in this chat</b>\n\n"
        "Challenge anyone with /long@{bot}, /short@{bot} or /sprint@{bot}. To challenge one "
        "person, send the command as a reply or add their @name. Everyone can watch; "
        "/board@{bot} brings the board back down.",
        bot=visit.tx.links.bot_username,
    )
    return Screen.of(text, [Page.PLAY.button(tr("🎲 New match"), "primary")])


def languages(visit: Visit) -> Screen:
    keys = [button(name, SetLanguage(language=code)) for code, name in LANGUAGE_NAMES.items()]
    return Screen.of("Язык / Language", keys, [menu_button(visit.tr)])


async def _menu(visit: Visit) -> InlineKeyboardMarkup:
    tr = visit.tr
    quick = {g: PlanPress.of(quick_setup(visit.player, g), PlanAction.QUICK) for g in GAMES}
    invites = [button(variant_label(tr, game), quick[game], "primary") for game in GAMES]
    kinds = [
        option(label, SetMenuGame(cube_match=cube), cube == visit.player.preferences.cube_match)
        for cube, label in {False: tr("One game"), True: tr("Match with cube")}.items()
    ]
    pages = {
        Page.COMPUTER: tr("🤖 Computer"),
        Page.PLAY: tr("🎲 New match"),
        Page.LEARN: tr("🎓 Learn"),
        Page.PUZZLE: tr("🧩 Puzzle"),
        Page.CLUB: tr("🏠 Club"),
        Page.ME: tr("📈 Results"),
        Page.HELP: tr("❓ Help"),
        Page.SETTINGS: tr("⚙️ Settings"),
    }
    keys = [page.button(label) for page, label in pages.items()]
    site = [Page.SITE.button(tr("🌐 Site"))] * bool(visit.tx.links.origin)
    running = [Page.TOURNAMENT.button(tr("🏁 Tournament"), "success")]
    today = await any_due(visit.tx)
    first, club = [*await _back_to_match(visit), *running * today], await _club_row(visit)
    return keyboard(first, invites, kinds, club, keys[:2] + site, *in_rows(keys[2:], 3))


async def _club_row(visit: Visit) -> Row:
    """An organiser's way to their screens, or a newcomer's to a first lesson."""
    tr, club = visit.tr, await current_club(visit.tx)
    if visit.is_organiser:
        run = tr("🛠 Run the club") if club.name else tr("🛠 Set up the club")
        return [(Page.WEEK if club.name else Page.EDIT_CLUB).button(run)]
    return [Page.FIRST_LESSON.button(first_lesson_label(tr, club))] if club.name else []


async def _back_to_match(visit: Visit) -> Row:
    tr = visit.tr
    if await seating.timed_table(visit.tx, visit.player.id):
        return [Page.BOARD.button(tr("♟ Back to the board"), "success")]
    if not (tables := await seating.tables_of(visit.tx, visit.player.id)):
        return []
    waiting = sum(my_matches.awaits(visit, table) for table in tables)
    label = tr("♟ My matches") + (f" · 👉 {waiting}" if waiting else "")
    return [Page.GAMES.button(label, "success" if waiting else None)]
