"""The organiser's side of newcomers and questions: who waits, replying, placing and muting."""

from aiogram.types import InlineKeyboardButton

from bot.chat import prompts
from bot.chat.navigation import Go, Page
from bot.chat.visit import Declined, Visit
from bot.club import events, signups
from bot.club.newcomers import booking, enquiries, notices
from bot.club.newcomers.contact import LONGEST_MESSAGE
from bot.club.newcomers.enquiries import Enquiry
from bot.club.organisers import tell_organisers
from bot.club.presses import ContactAction, ContactPress, PersonAction, PersonPress
from bot.club.wording import EventFormatter, too_long_text
from bot.storage.places import Place
from bot.telegram.messages import TextMessage
from bot.telegram.screens import Screen, button, keyboard, page_turns
from bot.text import lines, paragraphs, plain, shortened
from bot.users import quiet_hours
from bot.users.names import bold
from bot.users.players import Player

TOPIC = "reply"
_PAGE = 8


async def press(visit: Visit, pressed: PersonPress) -> None:
    if pressed.action is PersonAction.LIST:
        await show_list(visit, pressed.person)
        return
    tx, tr, muted = visit.tx, visit.tr, await enquiries.muted(visit.tx)
    if pressed.action is PersonAction.UNMUTE:
        muted.people = [each for each in muted.people if each != pressed.person]
        tx.save(muted)
        await show_list(visit, 0)
        return
    player = await _find(visit, pressed.person)
    enquiry = await enquiries.load_enquiry(tx, player.id)
    match pressed.action:
        case PersonAction.REPLY:
            prompts.ask(tx, visit.player.id, TOPIC, str(player.id))
            ask = tr("Type your answer for {name}.", name=bold(player.name))
            visit.send(Screen(ask, keyboard([_key(tr("‹ Back"), PersonAction.OPEN, player.id)])))
            return
        case PersonAction.PICK_CLASS:
            await _show_classes(visit, player)
            return
        case PersonAction.PLACE:
            await _place(visit, player, enquiry, pressed.event)
        case PersonAction.MUTE:
            muted.people = sorted({*muted.people, player.id})
            tx.save(muted)
            enquiry.question = ""
        case PersonAction.DONE:
            enquiry.question = ""
            enquiry.bookings = [each for each in enquiry.bookings if each.event]
    if pressed.action is not PersonAction.OPEN:
        enquiries.keep(tx, enquiry)
    await _show_person(visit, player, enquiry)


async def show_list(visit: Visit, page: int) -> None:
    tx, tr, page = visit.tx, visit.tr, max(page, 0)
    waiting = sorted(await enquiries.waiting(tx), key=lambda each: not each.question)
    marks = {each.id: "✉️" * bool(each.question) + "🎓" * bool(each.bookings) for each in waiting}
    muted = (await enquiries.muted(tx)).people
    people = await tx.load_all(Player, [*dict.fromkeys([*marks, *muted])])
    rows = [
        [
            _key(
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
    visit.show(Screen(text, keyboard(*rows, turns, [button(tr("‹ Week"), Go(page=Page.WEEK))])))


async def reply(visit: Visit, person: int, text: str) -> None:
    tx, tr, player = visit.tx, visit.tr, await _find(visit, person)
    if len(text) > 3 * LONGEST_MESSAGE:
        raise Declined(too_long_text(tr, 3 * LONGEST_MESSAGE))
    if not player.reachable:
        raise Declined(tr("{name} has stopped the bot and cannot be reached.", name=player.name))
    enquiry = await enquiries.load_enquiry(tx, person)
    enquiry.question = ""
    enquiries.keep(tx, enquiry)
    await _write_to(visit, player, paragraphs(player.tr("✉️ From the organiser"), plain(text)))
    names = {"organiser": bold(visit.player.name), "name": bold(player.name)}
    await tell_organisers(
        tx,
        lambda tr: Screen(
            lines(tr("{organiser} answers {name}:", **names), plain(text)),
            keyboard([_key(tr("Details"), PersonAction.OPEN, person)]),
        ),
        except_for=visit.player.id,
    )
    visit.show(
        Screen(
            tr("The message is on its way."),
            keyboard([_key(tr("Who is waiting"), PersonAction.LIST)]),
        )
    )


async def _show_person(visit: Visit, player: Player, enquiry: Enquiry) -> None:
    tx, tr = visit.tx, visit.tr
    booked = [await notices.booking_text(tx, tr, each, player.id) for each in enquiry.bookings]
    is_muted = player.id in (await enquiries.muted(tx)).people
    unplaced = any(each.event is None for each in enquiry.bookings)
    text = paragraphs(
        lines(notices.who_text(player, enquiry), *booked),
        plain(enquiry.question),
        tr("🔕 I take no messages from this person.") if is_muted else "",
    )
    mute = (
        _key(tr("Unmute"), PersonAction.UNMUTE, player.id)
        if is_muted
        else _key(tr("🔕 Mute"), PersonAction.MUTE, player.id)
    )
    done = [_key(tr("✓ Dealt with"), PersonAction.DONE, player.id)] * bool(
        enquiry.question or unplaced
    )
    rows = [
        [mute, *done],
        [_key(tr("🎓 Put in a class"), PersonAction.PICK_CLASS, player.id)] * unplaced,
        [
            _key(tr("↩️ Reply"), PersonAction.REPLY, player.id),
            _key(tr("Who is waiting"), PersonAction.LIST),
        ],
    ]
    visit.show(Screen(text, keyboard(*rows)))


async def _show_classes(visit: Visit, player: Player) -> None:
    tr, almanac = visit.tr, await EventFormatter.of(visit.tx, visit.tr)
    if not (classes := await booking.open_classes(visit.tx)):
        raise Declined(tr("No class has a free place. Add one with /event."))
    rows = (
        [
            button(
                shortened(f"{almanac.brief(e.details)} · {e.details.venue or e.details.title}", 38),
                PersonPress(action=PersonAction.PLACE, person=player.id, event=e.id),
            )
        ]
        for e in classes
    )
    ask = tr("Which class? I will send {name} its time and address.", name=bold(player.name))
    visit.show(Screen(ask, keyboard(*rows, [_key(tr("‹ Back"), PersonAction.OPEN, player.id)])))


async def _place(visit: Visit, player: Player, enquiry: Enquiry, event_id: str) -> None:
    event = await signups.find_open(visit, event_id)
    if not (unplaced := [each for each in enquiry.bookings if each.event is None]):
        return
    if player.id not in event.people:
        if event.full:
            raise Declined(visit.tr("No class has a free place. Add one with /event."))
        event.entrants.append(player.id)
        events.save(visit.tx, event)
    for each in unplaced:
        each.event = event.id
    news = player.tr(
        "🎓 The organiser has booked your first lesson. If the time does not suit, write."
    )
    about = await booking.class_text(visit.tx, player.tr, event, player.id)
    await _write_to(visit, player, paragraphs(news, about))
    if not player.reachable:
        visit.toast = visit.tr(
            "{name} has stopped the bot and cannot be reached.", name=player.name
        )


async def _write_to(visit: Visit, player: Player, text: str) -> None:
    answer = button(player.tr("✉️ Answer"), ContactPress(action=ContactAction.WRITE))
    silent = quiet_hours.is_night(visit.at, await quiet_hours.zone_of(visit.tx, player.id))
    TextMessage(
        place=Place(player.id), screen=Screen(text, keyboard([answer])), silent=silent
    ).post(visit.tx)


async def _find(visit: Visit, person: int) -> Player:
    """Only someone who has turned to the club can be looked up."""
    known = (
        await visit.tx.load(Enquiry, person) or person in (await enquiries.muted(visit.tx)).people
    )
    if not (known and (player := await visit.tx.load(Player, person))):
        raise Declined(visit.tr("That person has erased their data."))
    return player


def _key(label: str, action: PersonAction, person: int = 0) -> InlineKeyboardButton:
    return button(label, PersonPress(action=action, person=person))
