"""The organiser's side of newcomers and questions: who waits, replying, placing and muting."""

from functools import partial

from aiogram.types import InlineKeyboardButton

from bot.chat import Page, Visit, bold, plain
from bot.chat.club.event_text import EventFormatter
from bot.chat.club.newcomers import enquiry_messages
from bot.chat.club.organiser import replying
from bot.chat.club.presses import PersonAction, PersonPress
from bot.chat.html import without_command_links
from bot.club import bookings, enquiries, first_lessons, questions
from bot.club.enquiries import Enquiry
from bot.telegram.screens import button, list_row, page_turns
from bot.text import lines, paragraphs
from bot.users.players import Player, unreachable_text
from bot.wording.bookings import booking_texts

_PAGE = 8


async def press(visit: Visit, pressed: PersonPress) -> None:
    tr, person = visit.tr, pressed.person
    if pressed.action is PersonAction.LIST:
        await show_list(visit, person)
        return
    if pressed.action is PersonAction.UNMUTE:
        await questions.set_muted(visit, person, on=False)
        await show_list(visit, 0)
        return
    player, enquiry = await questions.find_person(visit, person)
    match pressed.action:
        case PersonAction.REPLY:
            replying.begin(visit, player)
            return
        case PersonAction.SEND_HELD:
            await replying.send_held(visit, person)
            return
        case PersonAction.PICK_CLASS:
            await _show_classes(visit, player)
            return
        case PersonAction.PLACE:
            placed = await first_lessons.place_in_class(visit, person, pressed.event)
            visit.toast = unreachable_text(tr, player.name) * (placed and not player.can_be_told)
        case PersonAction.MUTE:
            await questions.set_muted(visit, person, on=True)
        case PersonAction.DONE:
            await questions.mark_done(visit, person)
        case PersonAction.ASK_TO_CLOSE:
            _ask_to_close(visit, player)
            return
        case PersonAction.CLOSE:
            await first_lessons.close_request(visit, person)
    await _show_person(visit, player, enquiry)


async def show_list(visit: Visit, page: int) -> None:
    tx, tr, page = visit.tx, visit.tr, max(page, 0)
    waiting = await bookings.waiting(tx)
    marks = {e.id: "✉️" * bool(e.question) + "🎓" * bool(booked) for e, booked in waiting}
    muted = (await enquiries.muted(tx)).people
    people = await tx.load_all(Player, [*dict.fromkeys([*marks, *muted])])
    labels = {p.id: f"{marks.get(p.id, '')}{'🔕' * (p.id in muted)} {p.name}" for p in people}
    shown = [*labels][page * _PAGE :][:_PAGE]
    rows = [[person_key(labels[each], PersonAction.OPEN, each)] for each in shown]
    more = len(people) > (page + 1) * _PAGE
    turns = page_turns(page, more, lambda n: PersonPress(action=PersonAction.LIST, person=n))
    legend = tr("✉️ awaits an answer · 🎓 wants a lesson · 🔕 muted")
    text = legend if people else tr("Nobody is waiting.")
    visit.answer(text, *rows, turns, [Page.WEEK.button(tr("‹ Week"))])


async def _show_person(visit: Visit, player: Player, enquiry: Enquiry) -> None:
    tx, tr = visit.tx, visit.tr
    held = await bookings.bookings_of(tx, player.id)
    booked = map(plain, await booking_texts(tx, tr, held, player.id))
    is_muted = player.id in (await enquiries.muted(tx)).people
    unplaced = any(each.unplaced for each in held)
    text = paragraphs(
        lines(enquiry_messages.who_text(tr, player, enquiry), *booked),
        without_command_links(enquiry.question),
        tr("🔕 I take no messages from this person.") if is_muted else "",
    )
    key = partial(person_key, person=player.id)
    mute = key(tr("🔕 Mute"), PersonAction.MUTE)
    if is_muted:
        mute = key(tr("Unmute"), PersonAction.UNMUTE)
    done = [key(tr("✓ Dealt with"), PersonAction.DONE)] * bool(enquiry.question)
    place = [key(tr("🎓 Put in a class"), PersonAction.PICK_CLASS)] * unplaced
    close = [key(tr("Close the request"), PersonAction.ASK_TO_CLOSE)] * unplaced
    waiting = person_key(tr("Who is waiting"), PersonAction.LIST)
    reply = key(tr("↩️ Reply"), PersonAction.REPLY)
    visit.answer(text, [mute, *done], close, place, [reply, waiting])


def _ask_to_close(visit: Visit, player: Player) -> None:
    tr, close = visit.tr, PersonPress(action=PersonAction.CLOSE, person=player.id)
    ask = tr("Close the request for a lesson? I will write that it is closed.")
    back = person_key(tr("‹ Back"), PersonAction.OPEN, player.id)
    visit.answer(lines(bold(player.name), ask), [button(tr("Confirm"), close, "danger")], [back])


async def _show_classes(visit: Visit, player: Player) -> None:
    tr, dates = visit.tr, await EventFormatter.of(visit.tx, visit.tr)
    if not (classes := await first_lessons.open_classes(visit.tx)):
        raise tr.refusal("No class has a free place. Add one with /event.")
    place = PersonPress(action=PersonAction.PLACE, person=player.id)
    listed, labels = dates.class_list(classes)
    rows = (list_row(label, place.but(event=each), 38) for each, label in labels.items())
    ask = tr("Which class? I will send {name} its time and address.", name=bold(player.name))
    visit.answer(
        paragraphs(ask, listed), *rows, [person_key(tr("‹ Back"), PersonAction.OPEN, player.id)]
    )


def person_key(label: str, action: PersonAction, person: int = 0) -> InlineKeyboardButton:
    return button(label, PersonPress(action=action, person=person))
