"""A newcomer's commands, buttons and plain words."""

import re

from bot.chat import Page, Routes, Visit
from bot.chat.club import conversations, screens
from bot.chat.club.newcomers import booking, contact
from bot.chat.club.presses import BookingPress, ContactAction, ContactPress
from bot.locales import Language, Translator

_INTENTS = {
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


def add_routes(on: Routes) -> None:
    no_phone = {contact.decline_label(Translator(language)) for language in Language}
    on.page(Page.FIRST_LESSON, booking.show_choices, "lesson")
    on.press(BookingPress, booking.press)
    on.page(Page.CONTACT, contact.show_ways, "contact")
    on.press(ContactPress, _press_contact)
    on.update(lambda v: v.message.contact if v.message else None, contact.take_phone)
    on.update(lambda visit: visit.words in no_phone, lambda visit, _: contact.decline_phone(visit))
    on.update(contact.is_question, lambda visit, _: contact.send_question(visit))
    on.update(_intent, _follow_intent)


async def _press_contact(visit: Visit, press: ContactPress) -> None:
    if press.action is ContactAction.WRITE:
        await contact.show_ways(visit)
    elif press.action is ContactAction.CALL:
        await contact.ask_for_call(visit, visit.tr("Please call me."))
    elif press.action is ContactAction.END:
        visit.show(conversations.ended(visit))
    else:
        await contact.ask_for_phone(visit)


def _intent(visit: Visit) -> str:
    text = "" if visit.prompt else visit.words[:300].lower()
    return next((name for name, words in _INTENTS.items() if re.search(words, text)), "")


async def _follow_intent(visit: Visit, intent: str) -> None:
    pages = {
        "lesson": booking.show_choices,
        "contact": contact.show_ways,
        "hours": screens.show_club,
    }
    await (pages[intent](visit) if intent in pages else contact.ask_for_call(visit, visit.text))
