"""Writing to the organisers, and leaving them a phone number."""

from aiogram.types import Contact

from bot.chat import prompts
from bot.chat.navigation import Go, Page, menu_button
from bot.chat.visit import Declined, Visit
from bot.club.clubfile import Club, text_in
from bot.club.newcomers import enquiries, notices
from bot.club.newcomers.enquiries import Enquiry
from bot.club.presses import ContactAction, ContactPress
from bot.club.wording import too_long_text
from bot.locales import Translator
from bot.telegram.messages import ContactRequest
from bot.telegram.screens import Screen, button, keyboard
from bot.text import lines, paragraphs, plain

TOPIC = "question"
LONGEST_MESSAGE = 1000
_MOST_KEPT = 1500


def show_ways(visit: Visit, club: Club) -> None:
    tr = visit.tr
    prompts.ask(visit.tx, visit.player.id, TOPIC)
    text = paragraphs(
        tr(
            "✉️ <b>Write to the organiser</b>\nType your question. I will pass it on, and bring "
            "back the answer."
        ),
        lines(*(f"☎️ {plain(text_in(tr, each))}" for each in club.contacts)),
    )
    call = button(tr("📞 Call me"), ContactPress(action=ContactAction.CALL))
    visit.send(
        Screen(text, keyboard([call], [button(tr("🏠 Club"), Go(page=Page.CLUB)), menu_button(tr)]))
    )


async def send_question(visit: Visit, text: str) -> None:
    tr = visit.tr
    if len(text) > LONGEST_MESSAGE:
        raise Declined(too_long_text(tr, LONGEST_MESSAGE))
    await _pass_on(visit, text)
    more = button(tr("✉️ Write more"), ContactPress(action=ContactAction.WRITE))
    done = tr("I have passed it on to the organisers. The answer will come here.")
    visit.show(Screen(done, keyboard([more, menu_button(tr)])))


async def ask_for_call(visit: Visit, text: str) -> None:
    enquiry = await _pass_on(visit, f"📞 {text[:LONGEST_MESSAGE]}")
    told = visit.tr("I have told the organisers that you ask for a call.")
    if enquiry.phone:
        visit.send(Screen(told, keyboard([menu_button(visit.tr)])))
    else:
        await ask_for_phone(visit, told)


async def ask_for_phone(visit: Visit, lead: str = "") -> None:
    tr, enquiry = visit.tr, await enquiries.load_enquiry(visit.tx, visit.player.id)
    enquiry.phone_asked = True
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
    tr, enquiry = visit.tr, await enquiries.load_enquiry(visit.tx, visit.player.id)
    if contact.user_id != visit.player.id:
        raise Declined(tr("That is someone else's number, so I have not kept it."))
    if not enquiry.phone_asked:
        await ask_for_phone(visit, tr("I have not kept that number yet."))
        return
    number = "+" + contact.phone_number.lstrip("+")[:20]
    if number != enquiry.phone:
        await enquiries.count_disturbance(visit, enquiry)
        enquiry.phone = number
        enquiries.keep(visit.tx, enquiry)
        await notices.tell(visit.tx, visit.player, enquiry, lambda tr: tr("📞 A phone number"))
    _close_request(visit, tr("Thank you. Only the organisers see your number."))


async def decline_phone(visit: Visit) -> None:
    _close_request(visit, visit.tr("Fine. The organiser can write to you here."))


def _close_request(visit: Visit, text: str) -> None:
    """A message that hides Telegram's button can have no other, so it names the command."""
    ContactRequest(place=visit.place, text=lines(text, visit.tr("/start opens the menu."))).post(
        visit.tx
    )


async def _pass_on(visit: Visit, text: str) -> Enquiry:
    tx, enquiry = visit.tx, await enquiries.load_enquiry(visit.tx, visit.player.id)
    await enquiries.count_disturbance(visit, enquiry)
    enquiry.question = lines(enquiry.question, text)[-_MOST_KEPT:]
    enquiries.keep(tx, enquiry)
    if not await notices.tell(tx, visit.player, enquiry, lambda tr: tr("✉️ A question"), words=text):
        raise Declined(visit.tr("I cannot reach any organiser now. See the contacts in /club."))
    return enquiry
