"""The organiser's side of newcomers and questions: who waits, replying, placing and muting."""

from aiogram.types import InlineKeyboardButton

from bot.chat.club.event_text import EventFormatter
from bot.chat.club.newcomers import enquiry_messages
from bot.chat.club.presses import PersonAction, PersonPress
from bot.chat.html import bold, plain
from bot.chat.navigation import Page
from bot.chat.visit import Visit
from bot.club import enquiries, first_lessons, questions
from bot.club.enquiries import Enquiry
from bot.telegram.screens import Screen, button, page_turns
from bot.text import lines, paragraphs, shortened
from bot.users.players import Player, unreachable_text

TOPIC = "reply"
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
            visit.ask(TOPIC, str(person))
            ask = tr("Type your answer for {name}.", name=bold(player.name))
            visit.send(Screen.of(ask, [person_key(tr("‹ Back"), PersonAction.OPEN, person)]))
            return
        case PersonAction.PICK_CLASS:
            await _show_classes(visit, player)
            return
        case PersonAction.PLACE:
            placed = await first_lessons.place_in_class(visit, person, pressed.event)
            visit.toast = unreachable_text(tr, player.name) * (placed and not player.reachable)
        case PersonAction.MUTE:
            await questions.set_muted(visit, person, on=True)
        case PersonAction.DONE:
            await questions.mark_done(visit, person)
    await _show_person(visit, player, enquiry)


async def show_list(visit: Visit, page: int) -> None:
    tx, tr, page = visit.tx, visit.tr, max(page, 0)
    waiting = sorted(await enquiries.waiting(tx), key=lambda each: not each.question)
    marks = {each.id: "✉️" * bool(each.question) + "🎓" * bool(each.bookings) for each in waiting}
    muted = (await enquiries.muted(tx)).people
    people = await tx.load_all(Player, [*dict.fromkeys([*marks, *muted])])
    rows = [
        [
            person_key(
                f"{marks.get(each.id, '')}{'🔕' * (each.id in muted)} {each.name}",
                PersonAction.OPEN,
                each.id,
            )
        ]
        for each in people[page * _PAGE :][:_PAGE]
    ]
    more = len(people) > (page + 1) * _PAGE
    turns = page_turns(page, more, lambda n: PersonPress(action=PersonAction.LIST, person=n))
    text = (
        tr("✉️ awaits an answer · 🎓 first lesson · 🔕 muted")
        if people
        else tr("Nobody is waiting.")
    )
    visit.answer(text, *rows, turns, [Page.WEEK.button(tr("‹ Week"))])


async def reply(visit: Visit, person: str, text: str) -> None:
    await questions.answer(visit, int(person), text)
    waiting = person_key(visit.tr("Who is waiting"), PersonAction.LIST)
    visit.answer(visit.tr("The message is on its way."), [waiting])


async def _show_person(visit: Visit, player: Player, enquiry: Enquiry) -> None:
    tx, tr = visit.tx, visit.tr
    booked = [
        await enquiry_messages.booking_text(tx, tr, each, player.id) for each in enquiry.bookings
    ]
    is_muted = player.id in (await enquiries.muted(tx)).people
    unplaced = any(each.event is None for each in enquiry.bookings)
    text = paragraphs(
        lines(enquiry_messages.who_text(player, enquiry), *booked),
        plain(enquiry.question),
        tr("🔕 I take no messages from this person.") if is_muted else "",
    )
    mute = (
        person_key(tr("Unmute"), PersonAction.UNMUTE, player.id)
        if is_muted
        else person_key(tr("🔕 Mute"), PersonAction.MUTE, player.id)
    )
    done = [person_key(tr("✓ Dealt with"), PersonAction.DONE, player.id)] * bool(
        enquiry.question or unplaced
    )
    rows = [
        [mute, *done],
        [person_key(tr("🎓 Put in a class"), PersonAction.PICK_CLASS, player.id)] * unplaced,
        [
            person_key(tr("↩️ Reply"), PersonAction.REPLY, player.id),
            person_key(tr("Who is waiting"), PersonAction.LIST),
        ],
    ]
    visit.answer(text, *rows)


async def _show_classes(visit: Visit, player: Player) -> None:
    tr, dates = visit.tr, await EventFormatter.of(visit.tx, visit.tr)
    if not (classes := await first_lessons.open_classes(visit.tx)):
        raise tr.refusal("No class has a free place. Add one with /event.")
    rows = (
        [
            button(
                shortened(f"{dates.brief(e.details)} · {e.details.venue or e.details.title}", 38),
                PersonPress(action=PersonAction.PLACE, person=player.id, event=e.id),
            )
        ]
        for e in classes
    )
    ask = tr("Which class? I will send {name} its time and address.", name=bold(player.name))
    visit.answer(ask, *rows, [person_key(tr("‹ Back"), PersonAction.OPEN, player.id)])


def person_key(label: str, action: PersonAction, person: int = 0) -> InlineKeyboardButton:
    return button(label, PersonPress(action=action, person=person))
