"""/rules, the glossary, and the answers to typed questions."""

from dataclasses import replace

from aiogram.filters.callback_data import CallbackData
from aiogram.types import InlineKeyboardButton

from bot.chat.navigation import Go, Page, menu_button
from bot.chat.pictures import scene_of, show_picture
from bot.chat.visit import Visit
from bot.chat.vocabulary import GAMES, variant_label
from bot.club import screens
from bot.club.clubfile import Club
from bot.club.screens import contact_row
from bot.learn import courses
from bot.learn.courses import LessonPress
from bot.learn.topics import Found, topics
from bot.matches import seating
from bot.telegram.screens import Screen, button, fitted, keyboard, option
from bot.text import lines
from rendering import LastPlay, Scene
from rules import Position, Seat, Situation, Step, Variant

_WAY = (Step(24, 6), Step(14, 3), Step(10, 6))


class TopicPress(CallbackData, prefix="topic"):
    name: str


def show_rules(visit: Visit) -> None:
    tr = visit.tr
    games = [button(variant_label(tr, game), TopicPress(name=game), "primary") for game in GAMES]
    more = [
        button(tr("📚 Glossary"), Go(page=Page.GLOSSARY)),
        button(tr("🎓 Learn"), Go(page=Page.LEARN)),
    ]
    text = tr("📖 <b>Rules</b>\nPick a game, or just type a question, such as “What is a koks?”")
    visit.show(Screen(text, keyboard(games, more, [menu_button(tr)])))


def show_glossary(visit: Visit) -> None:
    tr = visit.tr
    terms = [name for name, topic in topics().items() if topic.text and not topic.game]
    keys = sorted((_key(visit, name) for name in terms), key=lambda key: key.text)
    visit.show(Screen(tr("📚 Glossary"), keyboard(*fitted(keys), [_to_rules(visit)])))


async def show_topic(visit: Visit, club: Club, name: str) -> None:
    """Show a topic. Its name may end with a game, as in `start.long`, in place of the player's."""
    name, _, named = name.partition(".")
    game = Variant(named) if named in set(Variant) else await current_game(visit)
    if (topic := topics().get(name)) is None:
        raise visit.stale_button()
    tr = visit.tr
    words = topic.in_long if topic.in_long and game in (Variant.LONG, None) else topic.text
    text = lines(f"<b>{topic.title(tr)}</b>", words(tr) if words else "")
    shown = game or Variant.LONG
    games = [
        option(variant_label(tr, g), TopicPress(name=f"{name}.{g}"), g is shown) for g in GAMES
    ]
    last_row = [button(tr("📚 Glossary"), Go(page=Page.GLOSSARY)), menu_button(tr)]
    if topic.game:
        learn = button(tr("🎓 Learn"), LessonPress(variant=topic.game))
        keys = keyboard([learn, _to_rules(visit)])
        show_picture(visit, _start_scene(visit, topic.game), Screen(text, keys))
    elif topic.picture:
        scene = (_way_scene if topic.picture == "way" else _start_scene)(visit, shown)
        show_picture(visit, scene, Screen(text, keyboard(games, last_row)))
    elif topic.page is Page.CLUB:
        await screens.show_club(visit)
    elif topic.page is Page.SCHEDULE:
        visit.show(await screens.schedule_screen(visit))
    elif topic.page is Page.LEARN:
        await courses.show_courses(visit)
    elif topic.page:
        show_rules(visit)
    else:
        visit.show(Screen(text, keyboard(games if topic.in_long else [], last_row)))


async def answer(visit: Visit, club: Club, found: Found, named: Variant | None = None) -> None:
    """Answer a question, or offer topics. `named` is the game that the question names."""
    game = named or await current_game(visit)
    suffix = f".{named}" if named else ""
    if found.sure:
        rules_of_a_game = game and topics()[found.names[0]].page is Page.RULES
        await show_topic(visit, club, str(game) if rules_of_a_game else found.names[0] + suffix)
        return
    keys = fitted(_key(visit, name, suffix) for name in found.names)
    text = visit.tr("I am not sure what you mean. Is it one of these?")
    last_row = [_to_rules(visit), menu_button(visit.tr)]
    visit.show(Screen(text, keyboard(*keys, await contact_row(visit), last_row)))


async def current_game(visit: Visit) -> Variant | None:
    """The game of the player's newest unfinished match."""
    tables = await seating.tables_of(visit.tx, visit.player.id)
    return tables[-1].match.terms.variant if tables else None


def _start_scene(visit: Visit, game: Variant) -> Scene:
    situation = Situation(game, game.rules.start)
    return replace(scene_of(visit.tr, visit.player.preferences, situation, Seat.WHITE), turn=None)


def _way_scene(visit: Visit, game: Variant) -> Scene:
    """The start, but for three checkers whose arrows show the way round."""
    mine, theirs = game.rules.start
    moved = sorted([*mine[:-3], *(step.target for step in _WAY)], reverse=True)
    position = Position(tuple(moved), theirs)
    return replace(_start_scene(visit, game), position=position, last=LastPlay(Seat.WHITE, _WAY))


def _key(visit: Visit, name: str, suffix: str = "") -> InlineKeyboardButton:
    return button(topics()[name].title(visit.tr), TopicPress(name=name + suffix))


def _to_rules(visit: Visit) -> InlineKeyboardButton:
    return button(visit.tr("📖 Rules"), Go(page=Page.RULES))
