"""The hours in which nobody should be woken."""

from datetime import UTC, datetime, time, timedelta
from zoneinfo import ZoneInfo

from bot.players import Player
from bot.store import Transaction

DEFAULT_ZONE = "Europe/Moscow"

_EVENING, _DUSK, _DAWN = time(21), time(22), time(8)


async def zone_of(tx: Transaction, player_id: int) -> ZoneInfo:
    return ZoneInfo((await tx.load_or_new(Player, player_id)).zone or DEFAULT_ZONE)


def is_night(moment: datetime, zone: ZoneInfo) -> bool:
    return not _DAWN <= moment.astimezone(zone).time() < _DUSK


def not_before_morning(moment: datetime, zone: ZoneInfo) -> datetime:
    """The moment itself by day, and otherwise the end of its night."""
    return _that_night(moment, zone, _DAWN, days=1) if is_night(moment, zone) else moment


def not_after_evening(moment: datetime, zone: ZoneInfo) -> datetime:
    """The moment itself by day, and otherwise an hour before its night began."""
    return _that_night(moment, zone, _EVENING, days=0) if is_night(moment, zone) else moment


def _that_night(moment: datetime, zone: ZoneInfo, hour: time, days: int) -> datetime:
    began = (moment.astimezone(zone) - timedelta(hours=12)).date()
    return datetime.combine(began + timedelta(days=days), hour, zone).astimezone(UTC)
