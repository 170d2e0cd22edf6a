"""The menu, what stands behind its More, the invite to a friend, and the choice of language."""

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
from bot.telegram.screens import Press, Row, Screen, button, in_rows, keyboard, option
from bot.text import paragraphs
from bot.tournaments.context import any_due
from bot.wording.bookings import first_lesson_label
from bot.wording.lobby import setup_label


class SetLanguage(Press, prefix="lang"):
    language: Language


class SetMenuGame(Press, prefix="quick"):
    cube_match: bool


async def welcome(visit: Visit) -> Screen:
    text = visit.tr("🎲 <b>Nardy right in the chat</b>\nWhom would you like to play?")
    name = text_in(visit.tr, (await current_club(visit.tx)).name)
    return Screen(paragraphs(f"🏠 {bold(name)}" if name else "", text), await _menu(visit))


async def not_understood(visit: Visit) -> Screen:
    tr = visit.tr
    if visit.is_asked and not visit.text:
        raise tr.refusal("Answer the question above in words, or with its buttons.")
    text = tr("I did not understand that. Ask me about the rules or the club, or see /help.")
    return Screen.of(
        text, await contact_row(visit), [Page.HELP.button(tr("❓ Help")), menu_button(tr)]
    )


def more(visit: Visit) -> Screen:
    tr = visit.tr
    pages = {
        Page.PLAY: tr("🎲 New match"),
        Page.GAMES: tr("♟ My matches"),
        Page.PUZZLE: tr("🧩 Puzzle"),
        Page.ME: tr("📈 Results"),
        Page.SETTINGS: tr("⚙️ Settings"),
        Page.HELP: tr("❓ Help"),
    }
    site = [Page.SITE.button(tr("🌐 Site"))] * bool(visit.tx.links.origin)
    keys = [*(page.button(label) for page, label in pages.items()), *site, menu_button(tr)]
    return Screen.of(tr("What would you like?"), *in_rows(keys, 2))


def invite_friend(visit: Visit) -> Screen:
    tr = visit.tr
    setups = (quick_setup(visit.player, game) for game in GAMES)
    invites = (
        [button(setup_label(tr, each), PlanPress.of(each, PlanAction.QUICK), "primary")]
        for each in setups
    )
    kinds = [
        option(label, SetMenuGame(cube_match=cube), cube == visit.player.preferences.cube_match)
        for cube, label in {False: tr("One game"), True: tr("Match with cube")}.items()
    ]
    text = tr("<b>Invite a friend</b>\nPick a game, and I will give you a link to send.")
    other = Page.PLAY.button(tr("⚙️ Other terms"))
    return Screen.of(text, *invites, kinds, [other], [menu_button(tr)])


def languages(visit: Visit) -> Screen:
    keys = [button(name, SetLanguage(language=code)) for code, name in LANGUAGE_NAMES.items()]
    return Screen.of("Язык / Language", keys, [menu_button(visit.tr)])


async def _menu(visit: Visit) -> InlineKeyboardMarkup:
    """Six buttons, and two more at most for what concerns the reader now."""
    tr, back = visit.tr, await _back_to_match(visit)
    running = [Page.TOURNAMENT.button(tr("🏁 Tournament"), "success")] * await any_due(visit.tx)
    club = await _club_row(visit)
    if back and running:
        running, club = ([], club) if visit.is_organiser else (running, [])
    return keyboard(
        [*back, *running],
        [Page.LOBBY.button(tr("🔎 Find an opponent"), "primary")],
        [Page.FRIEND.button(tr("📨 Invite a friend")), Page.COMPUTER.button(tr("🤖 Computer"))],
        club,
        [
            Page.LEARN.button(tr("🎓 Learn")),
            Page.CLUB.button(tr("🏠 Club")),
            Page.MORE.button(tr("☰ More")),
        ],
    )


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
