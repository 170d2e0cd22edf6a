"""An event as a picture: the organiser's poster, or else a drawn card."""

from dataclasses import replace

from babel.dates import format_date

from bot.chat.club.event_text import EventFormatter
from bot.chat.html import visible_text
from bot.club.club_record import current_club
from bot.club.clubfile import text_in
from bot.club.details import Details
from bot.storage import Transaction
from bot.telegram.screens import Screen
from bot.text import shortened, utf16_length
from bot.wording.events import kind_label
from bot.wording.terms import variant_name
from rendering import EventCard

LONGEST_CAPTION = 1024
_ROOM_FOR_DETAILS = 740


async def card_of(tx: Transaction, dates: EventFormatter, details: Details) -> EventCard:
    """The card gives the club's own time, since it may be forwarded anywhere."""
    tr, start = dates.tr, details.start.astimezone(dates.home)
    at_club = replace(dates, own=dates.home)
    day = format_date(start, "d MMMM, EEEE", tr.language)
    when = day if details.all_day else f"{day}, {start:%H:%M}"
    kind = [
        kind_label(tr, details.kind),
        *([variant_name(tr, details.game)] if details.game else []),
    ]
    return EventCard(
        club=text_in(tr, (await current_club(tx)).name),
        kind=" · ".join(kind),
        title=details.title,
        when=at_club.brief(details) if details.days > 1 else when,
        facts=(dates.address(details), tr("💳 Fee: {fee}", fee=details.fee) if details.fee else ""),
    )


def fits_caption(screen: Screen) -> bool:
    return utf16_length(visible_text(screen.text)) <= LONGEST_CAPTION


def with_short_note(dates: EventFormatter, details: Details) -> Details:
    """The details with no more of the note than a caption has room for."""
    others = utf16_length(details.title + dates.address(details) + details.fee)
    note = shortened(details.note, max(_ROOM_FOR_DETAILS - others, 1))
    wide = utf16_length(note) - len(note)
    return details.model_copy(update={"note": shortened(note, max(len(note) - wide, 1))})
