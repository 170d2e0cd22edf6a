"""A newcomer's commands, buttons and plain words."""

import re

from aiogram import F, Router
from aiogram.types import Contact, Message

from bot.chat.navigation import Answers, InPrivate, Page, route
from bot.chat.visit import Visit
from bot.club import screens
from bot.club.clubfile import Club
from bot.club.newcomers import booking, contact
from bot.club.presses import BookingPress, ContactAction, ContactPress
from bot.locales import Language, Translator

router = Router(name="newcomers")

_WISHES = {
    "call": r"(?:по|пере)звоните|(?:по|пере)звони(?:ть|шь)? мне|мне (?:по|пере)звон"
    r"|call me|phone me",
    "lesson": r"запис\w+ .*(?:заняти|урок|обучени|реб[её]нк|дет(?:ей|ям)|сын|доч|внук|внучк|групп)"
    r"|(?:перв|пробн|бесплатн)\w+ (?:заняти|урок)|(?:заняти|урок|групп)\w* для (?:дет|нович|начин)"
    r"|(?:хочу|можно|как) (?:\w+ )?(?:записаться|заниматься)\W*$|привести (?:реб[её]нка|сына|дочь)"
    r"|(?:book|free|trial|first) .*(?:lesson|class)|(?:sign up|enrol+) my",
    "contact": r"кому (?:\w+ )?(?:на)?(?:писать|звонить)|куда (?:на|по)?(?:писать|звонить)"
    r"|связаться|(?:написать|спросить|вопрос)\w* (?:у )?(?:организатор|админ|тренер)"
    r"|^\W*(?:ваш\w* |какой (?:у вас )?)?(?:номер )?(?:телефон|контакт)\w*"
    r"(?: клуба| организатора)?\W*$|who (?:do|can|should) i (?:write|contact|ask)"
    r"|(?:contact|write to) (?:you|the organi[sz]er)"
    r"|^\W*(?:your )?(?:phone(?: number)?|contacts?)\W*$",
    "hours": r"(?:когда|во сколько|по каким дням) (?:\w+ ){0,2}(?:собира|встреча|работает|открыт)"
    r"|(?:часы|режим|график|время) работы|when (?:do|does|is) .*(?:meet|open)|opening hours",
}


def _wish(message: Message, visit: Visit) -> bool | dict[str, str]:
    text = (message.text or "/")[:300].lower()
    if visit.prompt or text.startswith("/"):
        return False
    return next(
        ({"wish": name} for name, words in _WISHES.items() if re.search(words, text)), False
    )


def _replies_to_answer(message: Message, visit: Visit) -> bool:
    write = ContactPress(action=ContactAction.WRITE).pack()
    return visit.answered_button == write and not (message.text or "/").startswith("/")


def _declines_phone(message: Message) -> bool:
    return any(message.text == contact.decline_label(Translator(each)) for each in Language)


@route(router, Page.FIRST_LESSON, "lesson")
async def first_lesson(_: object, visit: Visit, club: Club) -> None:
    await booking.show_choices(visit, club)


@router.callback_query(BookingPress.filter(), InPrivate())
async def press_booking(_: object, callback_data: BookingPress, visit: Visit, club: Club) -> None:
    await booking.press(visit, club, callback_data)


@route(router, Page.CONTACT, "contact")
@router.callback_query(ContactPress.filter(F.action == ContactAction.WRITE), InPrivate())
async def write(_: object, visit: Visit, club: Club) -> None:
    contact.show_ways(visit, club)


@router.callback_query(ContactPress.filter(), InPrivate())
async def press_phone(_: object, callback_data: ContactPress, visit: Visit) -> None:
    if callback_data.action is ContactAction.CALL:
        await contact.ask_for_call(visit, visit.tr("Please call me."))
    else:
        await contact.ask_for_phone(visit)


@router.message(F.contact.as_("shared"), InPrivate())
async def phone(_: object, shared: Contact, visit: Visit) -> None:
    await contact.take_phone(visit, shared)


@router.message(InPrivate(), _declines_phone)
async def no_phone(_: object, visit: Visit) -> None:
    await contact.decline_phone(visit)


@router.message(Answers(contact.TOPIC))
@router.message(InPrivate(), _replies_to_answer)
async def question(message: Message, visit: Visit) -> None:
    await contact.send_question(visit, message.text or "")


@router.message(InPrivate(), _wish)
async def plain_words(message: Message, wish: str, visit: Visit, club: Club) -> None:
    match wish:
        case "call":
            await contact.ask_for_call(visit, message.text or "")
        case "lesson":
            await booking.show_choices(visit, club)
        case "contact":
            contact.show_ways(visit, club)
        case _:
            await screens.show_club(visit)
