"""A conversation between a person and the organisers. While it is open on someone's side, what
they send is passed on. Any command or other button leaves it."""

from typing import NamedTuple

from bot.chat import Page, Visit, menu_button
from bot.chat.club.presses import ContactAction, ContactPress
from bot.chat.visit import Prompt
from bot.club.enquiries import Enquiry
from bot.storage import Transaction
from bot.telegram.screens import Row, Screen, button
from bot.users import Player

QUESTION, REPLY = "question", "reply"
"""The topics of a person's side, and of an organiser's. The subject of that is whom they may be
answering, with commas between."""


_MOST_OTHERS = 4


class Sent(NamedTuple):
    text: str
    photo: str


def is_for(visit: Visit, topic: str) -> bool:
    """Whether the update is a message in the open conversation on that side."""
    return is_said(visit) and visit.asked_about(topic) is not None


def is_said(visit: Visit) -> bool:
    return bool(visit.message) and visit.place.private and not visit.text.startswith("/")


def read(visit: Visit) -> Sent:
    if not (visit.text or visit.photo):
        raise visit.tr.refusal("I can pass on only text and photos. That was not sent.")
    return Sent(visit.written.plain_text, visit.photo)


def go_on(visit: Visit, topic: str, subject: str, text: str, *rows: Row) -> None:
    """Keep the conversation open, and answer a message. An album is answered once."""
    if not (visit.album and visit.prompt and visit.prompt.album == visit.album):
        leave = button(visit.tr("End the conversation"), ContactPress(action=ContactAction.END))
        visit.answer(text, *rows, [leave])
    visit.ask(topic, subject, lasting=True)


def ended(visit: Visit) -> Screen:
    again = Page.WEEK if visit.is_organiser else Page.CONTACT
    label = visit.tr("‹ Week") if visit.is_organiser else visit.tr("✉️ Write to the organiser")
    text = visit.tr("The conversation is over. What you type now is for me alone.")
    return Screen.of(text, [again.button(label)], [menu_button(visit.tr)])


async def open_for(tx: Transaction, reader: Player) -> None:
    """Let someone answer the organisers just by typing, unless another question waits for them."""
    prompt = await tx.load(Prompt, reader.id)
    is_organiser = reader.organiser or reader.id in tx.settings.admins
    if reader.reachable and not is_organiser and (prompt is None or prompt.topic == QUESTION):
        Prompt(id=reader.id, topic=QUESTION, lasting=True).keep(tx)


async def note_other_person(tx: Transaction, organiser: int, enquiry: Enquiry) -> None:
    """What an organiser types next may be for whoever has just written."""
    if (prompt := await tx.load(Prompt, organiser)) and prompt.topic == REPLY:
        others = (e for e in map(int, prompt.subject.split(",")) if e not in enquiry.guests)
        people = [*dict.fromkeys([*others, enquiry.id])]
        prompt.subject = ",".join(map(str, [*people[:1], *people[1:][-_MOST_OTHERS:]]))
        prompt.keep(tx)
