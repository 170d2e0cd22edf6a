"""A made-up tournament, class and logo for the demo."""

from datetime import UTC, datetime, time, timedelta
from pathlib import Path

from bot.club import events, schedule_changes
from bot.club.club_record import load_stored
from bot.club.clubfile import Club
from bot.club.details import Details, EventKind, VenueRef
from bot.club.events import shifted
from bot.storage import Transaction
from rendering import EventCard, render_card
from rules import Variant

DEMO_CLUB = Path(__file__).with_name("demo.toml")
_SATURDAY = 5


async def add_sample(tx: Transaction, club: Club) -> None:
    """List a sample event next Saturday at noon, unless something is scheduled already."""
    if await events.count_upcoming(tx):
        return
    venues = (await load_stored(tx)).club.venues
    today = tx.now.astimezone(club.zone).date()
    day = today + timedelta(days=(_SATURDAY - today.weekday()) % 7 or 7)
    details = Details(
        title="Пример турнира / Sample",
        start=datetime.combine(day, time(12), club.zone).astimezone(UTC),
        game=Variant.LONG,
        venue=VenueRef(id=venues[0].id) if venues else "",
        places=2,
        note="Этого турнира не будет: он придуман для демо. / Made up for the demo.",
    )
    async with schedule_changes.revising(tx) as revision:
        revision.add(details)
        start = shifted(details.start, timedelta(days=3, hours=6), club.zone)
        changes = {"title": "Пример занятия / Sample class", "start": start, "places": 8}
        note = "Этого занятия не будет: оно придумано для демо. / Made up for the demo."
        await revision.repeat_weekly(
            revision.add(
                details.model_copy(update=changes | {"note": note, "kind": EventKind.CLASS})
            )
        )


def sample_logo() -> bytes:
    return render_card(EventCard("", "", "Пример логотипа", "Sample logo", ()))


async def set_logo(tx: Transaction, file_id: str) -> None:
    stored = await load_stored(tx)
    stored.logo = file_id
    tx.save(stored)
