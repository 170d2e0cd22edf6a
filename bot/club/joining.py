"""The club's part in joining a guest to another account."""

from bot.club import (
    enquiries,
    events,
    organisers,
    reminder_schedule,
    schedule_changes,
    subscriptions,
)
from bot.club.bookings import bookings_of
from bot.club.enquiries import Enquiry
from bot.club.events import ClubEvent
from bot.storage import Place, Transaction
from bot.text import lines
from bot.users import Player


async def hand_over(tx: Transaction, guest: Player, player: Player) -> None:
    numbers = await _family_numbers(tx, guest.id, player.id)
    await _hand_over_enquiry(tx, guest.id, player.id, numbers)
    for event in await events.all_listed(tx):
        if guest.id in event.readers:
            _hand_over_pupils(event, guest.id, player.id, numbers)
            _hand_over_place(tx, event, guest.id, player.id)
    place = Place(player.id)
    subscribed = await subscriptions.subscription_at(tx, Place(guest.id))
    if subscribed and not (player.reminders_off or await subscriptions.subscription_at(tx, place)):
        moved = subscribed.model_copy(update={"id": str(place), "place": place})
        await reminder_schedule.enrol(tx, moved)
    if guest.organiser:
        await organisers.hand_over(tx, guest, player)


async def _family_numbers(tx: Transaction, old: int, new: int) -> dict[int, int | None]:
    """The number that each of a guest's bookings has from now on, or None if it is held twice.

    One that the account has for another class is taken to be for someone else.
    """
    theirs, own = await bookings_of(tx, old), await bookings_of(tx, new)
    numbers: dict[int, int | None] = {}
    for booking in theirs:
        number, taken = booking.number, {*(each.number for each in own), *numbers.values()}
        while number in taken:
            number += 1 if booking.number > 0 else -1
        numbers[booking.number] = None if booking in own else number
    return numbers


def _hand_over_pupils(event: ClubEvent, old: int, new: int, numbers: dict[int, int | None]) -> None:
    attends = old not in event.absent and numbers.get(0, 0) in (0, None)
    attends |= new in event.people and new not in event.absent
    pupils = {each.number: each for each in event.pupils.pop(new, [])}
    for pupil in event.pupils.pop(old, []):
        if (number := numbers.get(pupil.number, pupil.number)) is not None:
            pupils.setdefault(number, pupil.model_copy(update={"number": number}))
    event.absent = [each for each in event.absent if each not in (old, new)]
    if pupils:
        event.pupils[new] = [*pupils.values()]
        event.absent += [new] * (not (attends or 0 in pupils))


def _hand_over_place(tx: Transaction, event: ClubEvent, old: int, new: int) -> None:
    """Someone who was on the lists under both accounts keeps the better place."""

    def renamed(people: list[int]) -> list[int]:
        return [*dict.fromkeys(new if each == old else each for each in people)]

    event.entrants, event.muted = renamed(event.entrants), renamed(event.muted)
    event.parents = renamed(event.parents)
    event.waiting = [each for each in renamed(event.waiting) if each not in event.entrants]
    if (network := event.networks.pop(old, None)) and Player(id=new).guest:
        event.networks[new] = network
    schedule_changes.fill_places(tx, event)


async def _hand_over_enquiry(
    tx: Transaction, old: int, new: int, numbers: dict[int, int | None]
) -> None:
    if old in (muted := await enquiries.muted(tx)).people:
        muted.people = sorted({*muted.people, new} - {old})
        tx.save(muted)
    if (theirs := await tx.load(Enquiry, old)) is None:
        return
    own = await tx.load_or_new(Enquiry, new)
    for request in theirs.requests:
        if (number := numbers[request.number]) is not None:
            own.requests.append(request.model_copy(update={"number": number}))
    own.guests += [*theirs.guests, old]
    own.question = lines(own.question, theirs.question)
    own.thread = sorted(own.thread + theirs.thread, key=lambda said: said.at)
    enquiries.keep(tx, own)
