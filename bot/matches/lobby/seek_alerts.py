"""Telling those who have asked for it that someone is looking for their game."""

from collections.abc import Collection
from dataclasses import dataclass
from datetime import datetime, timedelta

from bot.matches import opponents, seating
from bot.matches.lobby.invites import Invite, InviteStatus
from bot.storage import Record, Timer, Transaction
from bot.users import Caller, Notice, Player, quiet_hours, tell
from rules import Variant

MOST_A_DAY = 3
APART = timedelta(minutes=30)
MOST_TOLD = 20
"""Of one search. Only one of them can have the game."""
AFTER = timedelta(seconds=15)
"""How long a search waits before anyone is told, since it may be a slip of the finger."""

_DAY = timedelta(days=1)
_ONE_SEEKER_EVERY = timedelta(hours=1)
_KEY = "lobby:alerts"
"""The ids of those who have asked, by when they were last told."""


class SeekAlerts(Record):
    kind = "alerts"

    id: int
    games: list[Variant] = []
    from_hour: int = 18
    to_hour: int = 22
    """By the player's own clock."""
    told: list[datetime] = []

    def has_room(self, now: datetime) -> bool:
        lately = [each for each in self.told if now - each < _DAY]
        return len(lately) < MOST_A_DAY and all(now - each >= APART for each in lately)


@dataclass(frozen=True)
class OpponentWanted(Notice):
    token: str


async def of(tx: Transaction, player_id: int) -> SeekAlerts:
    return await tx.load_or_new(SeekAlerts, player_id)


async def choose(caller: Caller, games: Collection[Variant], from_hour: int, to_hour: int) -> None:
    """With no game, nothing is sent."""
    if not 0 <= from_hour < to_hour <= 24:
        raise caller.tr.refusal("The hours must end later than they begin.")
    alerts = await of(caller.tx, caller.player.id)
    alerts.games = [each for each in Variant if each in games]
    alerts.from_hour, alerts.to_hour = from_hour, to_hour
    _keep(caller.tx, alerts)


def erase(tx: Transaction, player_id: int) -> None:
    tx.erase(SeekAlerts, player_id)
    tx.command("ZREM", _KEY, player_id)


async def hand_over(tx: Transaction, guest_id: int, player_id: int) -> None:
    if (theirs := await tx.load(SeekAlerts, guest_id)) and not await tx.load(SeekAlerts, player_id):
        _keep(tx, theirs.model_copy(update={"id": player_id}))


def _keep(tx: Transaction, alerts: SeekAlerts) -> None:
    tx.save(alerts)
    if alerts.games:
        tx.command("ZADD", _KEY, int(alerts.told[-1].timestamp()) if alerts.told else 0, alerts.id)
    else:
        tx.command("ZREM", _KEY, alerts.id)


async def _send(tx: Transaction, token: str) -> None:
    """Those who have gone longest untold come first. One seeker cannot use up everyone's day."""
    wait = await tx.load(Invite, token)
    if wait is None or wait.status_at(tx.now) is not InviteStatus.OPEN:
        return
    game, told = wait.setup.variant, 0
    last_sent = await tx.read(key := f"pace:alerts:{wait.owner}:{game}")
    if last_sent and tx.now.timestamp() - int(last_sent) < _ONE_SEEKER_EVERY.total_seconds():
        return
    ids = [each.decode() for each in await tx.fetch("ZRANGE", _KEY, 0, -1)]
    for each in await tx.peek_all(SeekAlerts, ids):
        if told < MOST_TOLD and game in each.games and await _is_wanted(tx, each, wait):
            alerts, told = await of(tx, each.id), told + 1
            alerts.told = [*alerts.told, tx.now][-MOST_A_DAY:]
            _keep(tx, alerts)
            await tell(tx, alerts.id, OpponentWanted(token))
    if told:
        tx.command("SET", key, int(tx.now.timestamp()), "EX", _ONE_SEEKER_EVERY.seconds)


async def _is_wanted(tx: Transaction, alerts: SeekAlerts, wait: Invite) -> bool:
    if alerts.id == wait.owner or not (await of(tx, alerts.id)).has_room(tx.now):
        return False
    hour = tx.now.astimezone(await quiet_hours.zone_of(tx, alerts.id)).hour
    return (
        alerts.from_hour <= hour < alerts.to_hour
        and (await tx.load_or_new(Player, alerts.id)).can_be_told
        and not await seating.timed_table(tx, alerts.id)
        and not await opponents.either_has_muted(tx, alerts.id, wait.owner)
    )


SEND = Timer("alerts", _send)
