"""A made-up tournament for the demo."""

from datetime import UTC, datetime, time, timedelta

from bot.club import events, schedule_changes
from bot.club.clubfile import Club, text_in
from bot.club.details import Details
from bot.locales import Language, Translator
from bot.storage.store import Transaction
from rules import Variant

_SATURDAY = 5


async def add_sample(tx: Transaction, club: Club) -> None:
    """List a sample event next Saturday at noon, unless something is scheduled already."""
    if await events.count_upcoming(tx):
        return
    today = tx.now.astimezone(club.zone).date()
    day = today + timedelta(days=(_SATURDAY - today.weekday()) % 7 or 7)
    details = Details(
        title="Пример турнира / Sample",
        start=datetime.combine(day, time(12), club.zone).astimezone(UTC),
        game=Variant.LONG,
        venue=text_in(Translator(Language.RUSSIAN), club.venues[0].address) if club.venues else "",
        places=2,
        note="Этого турнира не будет: он придуман для демо. / Made up for the demo.",
    )
    async with schedule_changes.revising(tx) as revision:
        revision.add(details)
