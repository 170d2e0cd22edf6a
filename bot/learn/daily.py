"""The day's puzzle, sent each morning to the people and groups who have asked for it."""

from dataclasses import replace
from datetime import UTC, datetime, time, timedelta

from bot.engines import engine_problem
from bot.learn import puzzles
from bot.learn.puzzles import PuzzleRequest
from bot.locales import Language
from bot.storage import Place, Record, Timer, Transaction
from bot.users import quiet_hours

_HOUR = time(10)
_SPREAD_SECONDS = 900
"""The morning's timers are spread over this time, so that they do not hold up a match's."""


class Daily(Record):
    kind = "daily"

    id: str
    place: Place
    language: Language
    due: datetime


async def subscribed(tx: Transaction, place: Place) -> bool:
    return await tx.load(Daily, str(place)) is not None


def stop(tx: Transaction, place: Place) -> None:
    tx.erase(Daily, str(place))
    MORNING.set(tx, str(place), None)


async def schedule(tx: Transaction, place: Place, language: Language) -> None:
    """Set the timer for tomorrow's puzzle, since today's has just been seen."""
    place, zone = replace(place, reply_to=None), await quiet_hours.zone_of(tx, place.chat_id)
    tomorrow = tx.now.astimezone(zone).date() + timedelta(days=1)
    spread = timedelta(seconds=place.chat_id % _SPREAD_SECONDS)
    due = datetime.combine(tomorrow, _HOUR, zone) + spread
    tx.save(Daily(id=str(place), place=place, language=language, due=due.astimezone(UTC)))
    MORNING.set(tx, str(place), due)


async def _send(tx: Transaction, daily_id: str) -> None:
    if (daily := await tx.load(Daily, daily_id)) is None:
        return
    zone = await quiet_hours.zone_of(tx, daily.place.chat_id)
    morning = quiet_hours.not_before_morning(tx.now, zone)
    if (due := max(daily.due, morning)) > tx.now:
        MORNING.set(tx, daily_id, due)
        return
    day = await puzzles.today(tx)
    request = PuzzleRequest(
        place=daily.place, puzzle=day.isoformat(), language=daily.language, daily=True
    )
    if not engine_problem(game := puzzles.game_of(day)):
        await puzzles.send(tx, request, game)
    await schedule(tx, daily.place, daily.language)


MORNING = Timer("daily", _send)
