"""The hours in which nobody should be woken."""

from datetime import UTC, datetime, time, timedelta
from zoneinfo import ZoneInfo

from bot.storage import Record, Transaction
from bot.timekeeping import DEFAULT_ZONE
from bot.users.players import Player

HOME = "home"

_EVENING, _DUSK, _DAWN = time(21), time(22), time(8)


class HomeZone(Record):
    """The club's time zone, which is every player's until they choose another."""

    kind = "zone"

    id: str = HOME
    name: str = DEFAULT_ZONE


async def zone_of(tx: Transaction, chat_id: int) -> ZoneInfo:
    """The time zone of a player or a group. A group has the club's."""
    player = await tx.load(Player, chat_id)
    return ZoneInfo(player.zone) if player and player.zone else await home_zone(tx)


async def home_zone(tx: Transaction) -> ZoneInfo:
    return ZoneInfo((await tx.load_or_new(HomeZone, HOME)).name)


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


async def is_night_for(tx: Transaction, chat_id: int) -> bool:
    return is_night(tx.now, await zone_of(tx, chat_id))
