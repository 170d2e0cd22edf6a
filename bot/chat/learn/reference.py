"""/rules, the glossary, and the answers to typed questions."""

import asyncio

from aiogram.types import InlineKeyboardButton

from bot.chat import Page, Visit, menu_button
from bot.chat.club import screens
from bot.chat.club.screens import contact_row
from bot.chat.learn import courses, solving
from bot.chat.learn.courses import LessonPress
from bot.chat.pictures import show_picture
from bot.games import GAMES, games_named
from bot.learn.diagrams import diagrams
from bot.learn.topics import Found, look_up, topics
from bot.matches import seating
from bot.telegram.screens import Press, Row, Screen, button, fitted, option
from bot.text import lines, paragraphs
from bot.wording.diagrams import diagram_scene
from bot.wording.terms import variant_label
from rules import Variant


class TopicPress(Press, prefix="topic"):
    name: str


def show_rules(visit: Visit) -> None:
    tr = visit.tr
    games = [button(variant_label(tr, game), TopicPress(name=game), "primary") for game in GAMES]
    more = [Page.GLOSSARY.button(tr("📚 Glossary")), Page.LEARN.button(tr("🎓 Learn"))]
    text = tr("📖 <b>Rules</b>\nPick a game, or just type a question, such as “What is a koks?”")
    visit.answer(text, games, more, [menu_button(tr)])


def show_glossary(visit: Visit) -> None:
    tr = visit.tr
    terms = [name for name, topic in topics().items() if not (topic.page or topic.game)]
    keys = sorted((_key(visit, name) for name in terms), key=lambda key: key.text)
    visit.answer(tr("📚 Glossary"), *fitted(keys), [_to_rules(visit)])


async def show_topic(visit: Visit, name: str) -> None:
    """Show a topic. Its name may end with a game, as in `start.long`, in place of the player's."""
    name, _, named = name.partition(".")
    game = Variant(named) if named in set(Variant) else await current_game(visit)
    if (topic := topics().get(name)) is None:
        raise visit.stale_button()
    tr = visit.tr
    shown = topic.game or game or Variant.LONG
    text = lines(f"<b>{topic.title(tr)}</b>", topic.told(tr, shown), topic.in_chat(tr))
    games = [
        option(variant_label(tr, g), TopicPress(name=f"{name}.{g}"), g is shown)
        for g in GAMES
        if topic.in_long or topic.in_short
    ]
    rows = games, [Page.GLOSSARY.button(tr("📚 Glossary")), menu_button(tr)]
    if topic.game:
        learn = button(tr("🎓 Learn"), LessonPress(variant=topic.game))
        _show_diagram(visit, "start", shown, text, [learn, _to_rules(visit)])
    elif name in diagrams():
        _show_diagram(visit, name, shown, text, *rows)
    elif topic.page == "club":
        await screens.show_club(visit)
    elif topic.page == "schedule":
        visit.show(await screens.schedule_screen(visit))
    elif topic.page == "learn":
        await courses.show_courses(visit)
    elif topic.page == "puzzle":
        await solving.send_daily(visit)
    elif topic.page:
        show_rules(visit)
    else:
        visit.answer(text, *rows)


async def find_topics(visit: Visit) -> Found | None:
    if not visit.words:
        return None
    found = await asyncio.to_thread(look_up, visit.words, await current_game(visit))
    return found if found.names else None


async def answer(visit: Visit, found: Found) -> None:
    """Answer a question, or offer topics."""
    named = next(iter(games_named(visit.text)), None)
    game = named or await current_game(visit)
    suffix = f".{named}" if named else ""
    if found.sure:
        rules_of_a_game = game and topics()[found.names[0]].page == "rules"
        await show_topic(visit, str(game) if rules_of_a_game else found.names[0] + suffix)
        return
    keys = fitted(_key(visit, name, suffix) for name in found.names)
    text = visit.tr("I am not sure what you mean. Is it one of these?")
    last_row = [_to_rules(visit), menu_button(visit.tr)]
    visit.answer(text, *keys, await contact_row(visit), last_row)


async def current_game(visit: Visit) -> Variant | None:
    """The game of the player's newest unfinished match."""
    tables = await seating.tables_of(visit.tx, visit.player.id)
    return tables[-1].match.terms.variant if tables else None


def _show_diagram(visit: Visit, name: str, game: Variant, text: str, *rows: Row) -> None:
    """A thing that the game lacks is shown in a game that has it."""
    tr, drawn = visit.tr, diagrams()[name]
    game = game if game in drawn else next(iter(drawn))
    scene = diagram_scene(tr, visit.player.preferences, drawn[game], game)
    caption = paragraphs(text, f"<i>{drawn[game].caption(tr)}</i>")
    show_picture(visit, scene, Screen.of(caption, *rows))


def _key(visit: Visit, name: str, suffix: str = "") -> InlineKeyboardButton:
    return button(topics()[name].title(visit.tr), TopicPress(name=name + suffix))


def _to_rules(visit: Visit) -> InlineKeyboardButton:
    return Page.RULES.button(visit.tr("📖 Rules"))
