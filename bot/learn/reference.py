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
from bot.learn import courses
from bot.learn.courses import LessonPress
from bot.learn.topics import Found, topics
from bot.telegram.screens import Screen, button, fitted, keyboard
from bot.text import lines
from rules import Seat, Situation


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
    if (topic := topics().get(name)) is None:
        raise visit.stale_button()
    tr = visit.tr
    text = lines(f"<b>{topic.title(tr)}</b>", topic.text(tr) if topic.text else "")
    if game := topic.game:
        scene = scene_of(
            tr, visit.player.preferences, Situation(game, game.rules.start), Seat.WHITE
        )
        learn = button(tr("🎓 Learn"), LessonPress(variant=game))
        show_picture(
            visit, replace(scene, turn=None), Screen(text, keyboard([learn, _to_rules(visit)]))
        )
    elif topic.page is Page.CLUB:
        await screens.show_club(visit)
    elif topic.page is Page.SCHEDULE:
        visit.show(await screens.schedule_screen(visit))
    elif topic.page is Page.LEARN:
        await courses.show_courses(visit)
    elif topic.page:
        show_rules(visit)
    else:
        glossary = button(tr("📚 Glossary"), Go(page=Page.GLOSSARY))
        visit.show(Screen(text, keyboard([glossary, menu_button(tr)])))


async def answer(visit: Visit, club: Club, found: Found) -> None:
    if found.sure:
        await show_topic(visit, club, found.names[0])
        return
    keys = fitted(_key(visit, name) for name in found.names)
    text = visit.tr("I am not sure what you mean. Is it one of these?")
    visit.show(Screen(text, keyboard(*keys, [_to_rules(visit), menu_button(visit.tr)])))


def _key(visit: Visit, name: str) -> InlineKeyboardButton:
    return button(topics()[name].title(visit.tr), TopicPress(name=name))


def _to_rules(visit: Visit) -> InlineKeyboardButton:
    return button(visit.tr("📖 Rules"), Go(page=Page.RULES))
