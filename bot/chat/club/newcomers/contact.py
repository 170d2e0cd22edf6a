"""Writing to the organisers, and leaving them a phone number."""

from aiogram.types import Contact

from bot.chat import Page, Visit, menu_button, plain
from bot.chat.club import conversations
from bot.chat.club.conversations import QUESTION
from bot.chat.club.presses import ContactAction, ContactPress
from bot.chat.navigation import Go
from bot.club import enquiries, questions
from bot.club.club_record import current_club
from bot.club.clubfile import text_in
from bot.club.enquiries import Enquiry
from bot.locales import Translator
from bot.telegram.messages import ContactRequest
from bot.telegram.screens import Screen, button
from bot.text import lines, paragraphs


async def show_ways(visit: Visit) -> None:
    tr, club = visit.tr, await current_club(visit.tx)
    visit.ask(QUESTION, lasting=True)
    text = paragraphs(
        tr(
            "✉️ <b>Write to the organiser</b>\nType your question. I will pass it on, and bring "
            "back the answer."
        ),
        lines(*(f"☎️ {plain(text_in(tr, each))}" for each in club.contacts)),
    )
    call = button(tr("📞 Call me"), ContactPress(action=ContactAction.CALL))
    visit.send(Screen.of(text, [call], [Page.CLUB.button(tr("🏠 Club")), menu_button(tr)]))


def is_question(visit: Visit) -> bool:
    """Whether a message is in the open conversation, or replies to one from the club."""
    lessons = Go(page=Page.FIRST_LESSON).pack()
    from_club = ("ask:",) if visit.is_organiser else ("ask:", "e:", "book:", lessons)
    replies = conversations.is_said(visit) and visit.answered_button.startswith(from_club)
    return replies or conversations.is_for(visit, QUESTION)


async def send_question(visit: Visit) -> None:
    await questions.ask(visit, *conversations.read(visit))
    text = visit.tr(
        "I have passed it on to the organisers, and the answer will come here. You can add more "
        "words, or a photo."
    )
    conversations.go_on(visit, QUESTION, "", text)


async def ask_for_call(visit: Visit, text: str) -> None:
    enquiry = await questions.ask(visit, text, for_a_call=True)
    await conversations.open_for(visit.tx, visit.player)
    told = visit.tr("I have told the organisers that you ask for a call.")
    if enquiry.phone:
        visit.send(Screen.of(told, [menu_button(visit.tr)]))
    else:
        await ask_for_phone(visit, told)


async def ask_for_phone(visit: Visit, lead: str = "") -> None:
    tr, enquiry = visit.tr, await visit.tx.load_or_new(Enquiry, visit.player.id)
    enquiry.phone_asked = True
    await conversations.open_for(visit.tx, visit.player)
    enquiries.keep(visit.tx, enquiry)
    text = tr(
        "You can share your number with the button below. Only the club's organisers will see it. "
        "I keep it for 180 days, and /forget erases it."
    )
    labels = tr("📞 Share my number"), decline_label(tr)
    ContactRequest(place=visit.place, text=paragraphs(lead, text), labels=labels).post(visit.tx)


def decline_label(tr: Translator) -> str:
    return tr("No, without my number")


async def take_phone(visit: Visit, contact: Contact) -> None:
    tr = visit.tr
    if contact.user_id != visit.player.id:
        raise tr.refusal("That is someone else's number, so I have not kept it.")
    if await questions.leave_phone(visit, contact.phone_number):
        _close_request(visit, tr("Thank you. Only the organisers see your number."))
    else:
        await ask_for_phone(visit, tr("I have not kept that number yet."))


async def decline_phone(visit: Visit) -> None:
    _close_request(visit, visit.tr("Fine. The organiser can write to you here."))


def _close_request(visit: Visit, text: str) -> None:
    """A message that hides Telegram's button can have no other, so it names the command."""
    text = lines(text, visit.tr("/start opens the menu."))
    ContactRequest(place=visit.place, text=text).post(visit.tx)
