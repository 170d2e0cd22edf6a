"""The commands and buttons of learning."""

import asyncio

from aiogram import Bot, Router
from aiogram.filters import Command
from aiogram.types import CallbackQuery, Message

from bot.chat.navigation import Follows, InPrivate, Opens, Page, route
from bot.chat.visit import Visit
from bot.chat.vocabulary import games_named
from bot.club.clubfile import Club
from bot.learn import blunders, courses, daily, reference, solving, topics
from bot.learn.puzzles import DailyPress, NextPuzzle, PuzzlePress

router = Router(name="learn")


@route(router, Page.LEARN, "learn")
async def learn(_: object, visit: Visit) -> None:
    await courses.show_courses(visit)


@router.callback_query(courses.LessonPress.filter(), InPrivate())
async def lesson(_: object, callback_data: courses.LessonPress, visit: Visit) -> None:
    await courses.press_lesson(visit, callback_data)


@route(router, Page.RULES, "rules")
async def rules(_: object, visit: Visit) -> None:
    reference.show_rules(visit)


@route(router, Page.GLOSSARY)
async def glossary(_: object, visit: Visit) -> None:
    reference.show_glossary(visit)


@router.callback_query(reference.TopicPress.filter(), InPrivate())
async def topic(_: object, callback_data: reference.TopicPress, visit: Visit, club: Club) -> None:
    await reference.show_topic(visit, club, callback_data.name)


@router.message(Command("puzzle", ignore_case=True))
@router.callback_query(Opens(Page.PUZZLE))
async def puzzle(_: object, visit: Visit) -> None:
    await solving.send_daily(visit)


@router.callback_query(NextPuzzle.filter(), InPrivate())
async def next_puzzle(_: object, callback_data: NextPuzzle, visit: Visit) -> None:
    await solving.send_next(visit, callback_data.variant)


@router.callback_query(PuzzlePress.filter())
async def press_puzzle(_: object, callback_data: PuzzlePress, visit: Visit) -> None:
    await solving.press_puzzle(visit, callback_data.id, callback_data.chosen)


@router.message(Follows(solving.LINK_PREFIX))
async def linked_puzzle(_: object, payload: str, visit: Visit) -> None:
    await solving.press_puzzle(visit, payload)


@route(router, Page.BLUNDERS)
async def next_blunder(_: object, visit: Visit) -> None:
    await blunders.show_next(visit)


@router.callback_query(blunders.BlunderPress.filter(), InPrivate())
async def press_blunder(_: object, callback_data: blunders.BlunderPress, visit: Visit) -> None:
    await blunders.press_blunder(visit, callback_data)


@router.callback_query(DailyPress.filter())
async def switch_daily(_: object, callback_data: DailyPress, bot: Bot, visit: Visit) -> None:
    await daily.press_switch(visit, bot, callback_data.on)
    if isinstance(_, CallbackQuery) and isinstance(_.message, Message):
        daily.redraw_switch(visit, _.message, subscribed=callback_data.on)


async def _is_question(message: Message, visit: Visit) -> bool | dict[str, topics.Found]:
    if (text := message.text or "/").startswith("/"):
        return False
    found = await asyncio.to_thread(topics.look_up, text, await reference.current_game(visit))
    return {"found": found} if found.names else False


@router.message(InPrivate(), _is_question)
async def question(_: object, found: topics.Found, visit: Visit, club: Club) -> None:
    named = games_named(_.text or "") if isinstance(_, Message) else []
    await reference.answer(visit, club, found, named[0] if named else None)
