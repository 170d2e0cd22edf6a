"""An event as a picture: the organiser's poster, or else a drawn card."""

from typing import Any

from aiogram.methods import TelegramMethod
from babel.dates import format_date

from bot.chat.pictures import photo_call
from bot.chat.vocabulary import variant_name
from bot.club.club_record import current_club
from bot.club.clubfile import text_in
from bot.club.details import Details
from bot.club.wording import EventFormatter, kind_label
from bot.storage.places import Place
from bot.storage.store import Transaction
from bot.telegram.messages import known_photo_call
from bot.telegram.screens import Screen
from bot.text import shortened, telegram_length, visible_text
from rendering import EventCard

LONGEST_CAPTION = 1024
_ROOM_FOR_DETAILS = 740


async def card_of(tx: Transaction, almanac: EventFormatter, details: Details) -> EventCard:
    """The card gives the club's own time, since it may be forwarded anywhere."""
    tr, start = almanac.tr, details.start.astimezone(almanac.home)
    at_club = EventFormatter(tr, almanac.home, almanac.home, almanac.now)
    day = format_date(start, "d MMMM, EEEE", tr.language)
    when = day if details.all_day else f"{day}, {start:%H:%M}"
    kind = [
        kind_label(tr, details.what),
        *([variant_name(tr, details.game)] if details.game else []),
    ]
    return EventCard(
        club=text_in(tr, (await current_club(tx)).name),
        kind=" · ".join(kind),
        title=details.title,
        when=at_club.brief(details) if details.days > 1 else when,
        facts=(details.venue, tr("💳 Fee: {fee}", fee=details.fee) if details.fee else ""),
    )


async def poster_call(
    tx: Transaction,
    almanac: EventFormatter,
    details: Details,
    place: Place,
    screen: Screen,
    editing: int | None = None,
    *,
    silent: bool = False,
) -> TelegramMethod[Any]:
    if details.poster:
        return known_photo_call(place, details.poster, screen, editing, silent=silent)
    return await photo_call(
        place, await card_of(tx, almanac, details), screen, editing, silent=silent
    )


def fits_caption(screen: Screen) -> bool:
    return telegram_length(visible_text(screen.text)) <= LONGEST_CAPTION


def with_short_note(details: Details) -> Details:
    """The details with no more of the note than a caption has room for."""
    others = telegram_length(details.title + details.venue + details.fee)
    note = shortened(details.note, max(_ROOM_FOR_DETAILS - others, 1))
    wide = telegram_length(note) - len(note)
    return details.model_copy(update={"note": shortened(note, max(len(note) - wide, 1))})
