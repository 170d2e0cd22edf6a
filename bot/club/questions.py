"""Questions and phone numbers for the organisers, and what the organisers do with them."""

from bot.club import enquiries
from bot.club.enquiries import Enquiry, Said
from bot.club.notices import Answered, Asked, Enquired
from bot.club.organisers import tell_organisers
from bot.errors import Declined
from bot.text import lines, too_long_text
from bot.users import Caller, guest_limits, tell
from bot.users.guest_limits import Limited
from bot.users.players import Player, unreachable_text

LONGEST_MESSAGE = 1000
_MOST_KEPT = 1500
_LONGEST_THREAD = 10


async def ask(caller: Caller, text: str, *, for_a_call: bool = False) -> Enquiry:
    if for_a_call:
        text = f"📞 {text[:LONGEST_MESSAGE]}"
    elif len(text) > LONGEST_MESSAGE:
        raise Declined(too_long_text(caller.tr, LONGEST_MESSAGE))
    tx, enquiry = caller.tx, await enquiries.load_enquiry(caller.tx, caller.player.id)
    await enquiries.count_disturbance(caller, enquiry)
    await guest_limits.spend(caller, Limited.MESSAGES)
    enquiry.question = lines(enquiry.question, text)[-_MOST_KEPT:]
    _note(enquiry, caller.player, Said(text=text, at=caller.at))
    enquiries.keep(tx, enquiry)
    if not await tell_organisers(tx, Enquired(Asked.QUESTION, caller.player, enquiry, words=text)):
        raise caller.tr.refusal("No organiser can be reached now. See the contacts in /club.")
    return enquiry


async def leave_phone(caller: Caller, number: str) -> bool:
    """Keep a number, but only if the person has been told who will see it."""
    enquiry = await enquiries.load_enquiry(caller.tx, caller.player.id)
    if enquiry.phone_asked and (number := "+" + number.lstrip("+")[:20]) != enquiry.phone:
        await enquiries.count_disturbance(caller, enquiry)
        enquiry.phone = number
        enquiries.keep(caller.tx, enquiry)
        await tell_organisers(caller.tx, Enquired(Asked.PHONE, caller.player, enquiry))
    return enquiry.phone_asked


async def find_person(caller: Caller, person: int) -> tuple[Player, Enquiry]:
    """For an organiser: someone who has turned to the club. Nobody else can be looked up."""
    caller.require_organiser()
    tx = caller.tx
    known = await tx.load(Enquiry, person) or person in (await enquiries.muted(tx)).people
    if not (known and (player := await tx.load(Player, person))):
        raise caller.tr.refusal("That person has erased their data.")
    return player, await enquiries.load_enquiry(tx, person)


async def answer(caller: Caller, person: int, text: str) -> None:
    player, enquiry = await find_person(caller, person)
    if len(text) > 3 * LONGEST_MESSAGE:
        raise Declined(too_long_text(caller.tr, 3 * LONGEST_MESSAGE))
    if not player.can_be_told:
        raise Declined(unreachable_text(caller.tr, player.name))
    enquiry.question = ""
    _note(enquiry, player, Said(text=text, at=caller.at, by_organiser=True))
    enquiries.keep(caller.tx, enquiry)
    await tell(caller.tx, person, notice := Answered(caller.player.name, player, text))
    await tell_organisers(caller.tx, notice, except_for=(caller.player.id, person))


async def mark_done(caller: Caller, person: int) -> None:
    """Take a person's question and their wait for a group off the list."""
    _, enquiry = await find_person(caller, person)
    enquiry.question, enquiry.bookings = "", [each for each in enquiry.bookings if each.event]
    enquiries.keep(caller.tx, enquiry)


async def set_muted(caller: Caller, person: int, *, on: bool) -> None:
    caller.require_organiser()
    if on:
        _, enquiry = await find_person(caller, person)
        enquiry.question = ""
        enquiries.keep(caller.tx, enquiry)
    muted = await enquiries.muted(caller.tx)
    muted.people = sorted({*muted.people, person} if on else {*muted.people} - {person})
    caller.tx.save(muted)


def _note(enquiry: Enquiry, player: Player, said: Said) -> None:
    if player.on_site:
        enquiry.thread = [*enquiry.thread, said][-_LONGEST_THREAD:]
