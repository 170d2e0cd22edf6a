"""The club's next online tournament, which the lobby points to."""

from datetime import timedelta

from bot.storage import Transaction
from bot.timekeeping import to_millis
from bot.tournaments.context import OPEN
from bot.tournaments.record import Tournament

_LONGEST_ARENA = timedelta(hours=4)
_LOOKED_AT = 12


async def next_online(tx: Transaction) -> Tournament | None:
    """One that can be joined now, or else the soonest to come."""
    since = to_millis(tx.now - _LONGEST_ARENA)
    ids = await tx.fetch("ZRANGEBYSCORE", OPEN, since, "+inf", "LIMIT", 0, _LOOKED_AT)
    for each in ids:
        tournament = await tx.load(Tournament, each.decode())
        if tournament is None or tournament.closed or not tournament.rules.online:
            continue
        coming = not tournament.started and tournament.details.closes_at > tx.now
        if coming or (tournament.can_be_joined and not tournament.paused):
            return tournament
    return None
