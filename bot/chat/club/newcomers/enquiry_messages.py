"""A person's enquiry as the organisers read it. Only this shows a phone number."""

from bot.chat import mention, plain
from bot.chat.club.event_text import EventFormatter
from bot.club.enquiries import Booking, Enquiry
from bot.club.events import ClubEvent
from bot.locales import Translator
from bot.storage import Transaction
from bot.users import Player


async def booking_text(tx: Transaction, tr: Translator, booking: Booking, person: int) -> str:
    """For whom the lesson is, and when and where, in the club's time."""
    whom = tr("🧒 For a child") if booking.child else tr("🙋 For an adult")
    if not (booking.event and (event := await tx.load(ClubEvent, booking.event))):
        return " · ".join(filter(None, (whom, tr("waiting for a group"), plain(booking.venue))))
    details, queue = event.details, tr("waiting") if person in event.waiting else ""
    when = (await EventFormatter.of(tx, tr)).brief(details)
    return " · ".join(filter(None, (whom, when, plain(details.title), plain(details.venue), queue)))


async def booking_texts(tx: Transaction, tr: Translator, enquiry: Enquiry) -> list[str]:
    return [await booking_text(tx, tr, each, enquiry.id) for each in enquiry.bookings]


def who_text(player: Player, enquiry: Enquiry) -> str:
    username = f"@{player.username}" if player.username else ""
    phone = f"📞 {plain(enquiry.phone)}" if enquiry.phone else ""
    return " · ".join(filter(None, (mention(player.id, player.name), username, phone)))
