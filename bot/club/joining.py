"""The club's part in joining a guest to another account."""

from bot.club import (
    enquiries,
    events,
    organisers,
    reminder_schedule,
    schedule_changes,
    subscriptions,
)
from bot.club.events import ClubEvent
from bot.storage import Place, Transaction
from bot.text import lines
from bot.timekeeping import from_millis
from bot.users import Player


async def hand_over(tx: Transaction, guest: Player, player: Player) -> None:
    await _hand_over_enquiry(tx, guest.id, player.id)
    for event in await events.upcoming(tx, since=from_millis(0)):
        if guest.id in event.readers:
            _hand_over_place(tx, event, guest.id, player.id)
    place = Place(player.id)
    subscribed = await subscriptions.subscription_at(tx, Place(guest.id))
    if subscribed and not (player.reminders_off or await subscriptions.subscription_at(tx, place)):
        moved = subscribed.model_copy(update={"id": str(place), "place": place})
        await reminder_schedule.enrol(tx, moved)
    if guest.organiser:
        await organisers.hand_over(tx, guest, player)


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


async def _hand_over_enquiry(tx: Transaction, old: int, new: int) -> None:
    if old in (muted := await enquiries.muted(tx)).people:
        muted.people = sorted({*muted.people, new} - {old})
        tx.save(muted)
    if await tx.load(enquiries.Enquiry, old) is None:
        return
    theirs, own = await enquiries.load_enquiry(tx, old), await enquiries.load_enquiry(tx, new)
    own.bookings += [each for each in theirs.bookings if each not in own.bookings]
    own.question = lines(own.question, theirs.question)
    own.thread = sorted(own.thread + theirs.thread, key=lambda said: said.at)
    enquiries.keep(tx, own)
