"""A person's enquiry as the organisers read it. Only this shows a phone number."""

from collections.abc import Callable

from bot.club.events import ClubEvent
from bot.club.newcomers.enquiries import Booking, Enquiry
from bot.club.organisers import tell_organisers
from bot.club.presses import PersonAction, PersonPress
from bot.club.wording import EventFormatter
from bot.locales import Language, Translator
from bot.storage.store import Transaction
from bot.telegram.screens import Screen, button, keyboard
from bot.text import lines, plain
from bot.users.names import mention
from bot.users.players import Player


async def booking_text(tx: Transaction, tr: Translator, booking: Booking, person: int) -> str:
    """For whom the lesson is, and when and where, in the club's time."""
    whom = tr("🧒 For a child") if booking.child else tr("🙋 For an adult")
    if not (booking.event and (event := await tx.load(ClubEvent, booking.event))):
        return f"{whom} · " + " · ".join(
            filter(None, (tr("waiting for a group"), plain(booking.venue)))
        )
    details, queue = event.details, tr("waiting") if person in event.waiting else ""
    when = (await EventFormatter.of(tx, tr)).brief(details)
    return " · ".join(filter(None, (whom, when, plain(details.title), plain(details.venue), queue)))


def who_text(player: Player, enquiry: Enquiry) -> str:
    username = f"@{player.username}" if player.username else ""
    phone = f"📞 {plain(enquiry.phone)}" if enquiry.phone else ""
    return " · ".join(filter(None, (mention(player.id, player.name), username, phone)))


async def tell(
    tx: Transaction,
    player: Player,
    enquiry: Enquiry,
    headline: Callable[[Translator], str],
    booking: Booking | None = None,
    words: str = "",
) -> bool:
    """Tell the organisers of something that the person has done. False if none can be reached."""
    about = {
        language: await booking_text(tx, Translator(language), booking, player.id)
        if booking
        else ""
        for language in Language
    }

    def screen(tr: Translator) -> Screen:
        text = lines(
            f"<b>{headline(tr)}</b>", who_text(player, enquiry), about[tr.language], plain(words)
        )
        keys = [
            button(tr("↩️ Reply"), PersonPress(action=PersonAction.REPLY, person=player.id)),
            button(tr("Details"), PersonPress(action=PersonAction.OPEN, person=player.id)),
        ]
        return Screen(text, keyboard(keys))

    return bool(await tell_organisers(tx, screen))
