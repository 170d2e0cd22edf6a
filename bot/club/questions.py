"""Questions and phone numbers for the organisers, and what the organisers do with them."""

from datetime import timedelta

from bot.club import enquiries
from bot.club.bookings import bookings_of
from bot.club.enquiries import Enquiry, Said
from bot.club.notices import Answered, Asked, Enquired
from bot.club.organisers import load_organisers, tell_organisers
from bot.errors import Declined
from bot.text import lines, too_long_text
from bot.users import Caller, guest_limits, tell
from bot.users.guest_limits import Limited
from bot.users.players import Player, unreachable_text

LONGEST_MESSAGE = 1000
_MOST_KEPT = 3000
_LONGEST_THREAD = 30
_ONE_GO = timedelta(minutes=5)
"""Within this time a further message makes no sound for the organisers."""


async def ask(caller: Caller, text: str, photo: str = "", *, for_a_call: bool = False) -> Enquiry:
    """Pass a message to the organisers. A photo, by its id at Telegram, is shown only there."""
    tx, tr = caller.tx, caller.tr
    if for_a_call:
        text = f"📞 {text[:LONGEST_MESSAGE]}"
    elif len(text) > LONGEST_MESSAGE:
        raise Declined(too_long_text(tr, LONGEST_MESSAGE))
    organisers = await tx.load_all(Player, (await load_organisers(tx)).ids)
    if photo and not any(each.reachable for each in organisers):
        raise tr.refusal("No organiser can get a photo now. Describe it in words.")
    enquiry = await tx.load_or_new(Enquiry, caller.player.id)
    follows = bool(enquiry.question) and any(caller.at - at < _ONE_GO for at in enquiry.sent_at)
    await enquiries.count_disturbance(caller, enquiry)
    await guest_limits.spend(caller, Limited.MESSAGES)
    enquiry.question = lines(enquiry.question, _as_kept(text, photo))[-_MOST_KEPT:]
    _note(enquiry, caller.player, Said(text=_as_kept(text, photo), at=caller.at))
    enquiries.keep(tx, enquiry)
    notice = Enquired(Asked.QUESTION, caller.player, enquiry, (), text, photo, follows)
    if not await tell_organisers(tx, notice):
        raise tr.refusal("No organiser can be reached now. See the contacts in /club.")
    return enquiry


async def leave_phone(caller: Caller, number: str) -> bool:
    """Keep a number, but only if the person has been told who will see it."""
    enquiry = await caller.tx.load_or_new(Enquiry, caller.player.id)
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
    person = await enquiries.present_id(tx, person)
    known = await tx.load(Enquiry, person) or person in (await enquiries.muted(tx)).people
    if not ((known or await bookings_of(tx, person)) and (player := await tx.load(Player, person))):
        raise caller.tr.refusal("That person has erased their data.")
    return player, await tx.load_or_new(Enquiry, person)


async def answer(caller: Caller, person: int, text: str, photo: str = "") -> Player:
    player, enquiry = await find_person(caller, person)
    if len(text) > 3 * LONGEST_MESSAGE:
        raise Declined(too_long_text(caller.tr, 3 * LONGEST_MESSAGE))
    if not player.can_be_told:
        raise Declined(unreachable_text(caller.tr, player.name))
    if photo and not player.reachable:
        raise caller.tr.refusal(
            "{name} is not in Telegram, and can get only text.", name=player.name
        )
    enquiry.question = ""
    _note(enquiry, player, Said(text=_as_kept(text, photo), at=caller.at, by_organiser=True))
    enquiries.keep(caller.tx, enquiry)
    await tell(caller.tx, player.id, notice := Answered(caller.player.name, player, text, photo))
    await tell_organisers(caller.tx, notice, except_for=(caller.player.id, player.id))
    return player


async def mark_done(caller: Caller, person: int) -> None:
    """Take a person's question off the organisers' list, with no answer."""
    _, enquiry = await find_person(caller, person)
    enquiry.question = ""
    enquiries.keep(caller.tx, enquiry)


async def set_muted(caller: Caller, person: int, *, on: bool) -> None:
    caller.require_organiser()
    if on:
        _, enquiry = await find_person(caller, person)
        enquiry.question, person = "", enquiry.id
        enquiries.keep(caller.tx, enquiry)
    muted = await enquiries.muted(caller.tx)
    muted.people = sorted({*muted.people, person} if on else {*muted.people} - {person})
    caller.tx.save(muted)


def _as_kept(text: str, photo: str) -> str:
    return f"📷 {text}".strip() if photo else text


def _note(enquiry: Enquiry, player: Player, said: Said) -> None:
    if player.on_site:
        enquiry.thread = [*enquiry.thread, said][-_LONGEST_THREAD:]
