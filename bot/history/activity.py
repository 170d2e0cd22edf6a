"""Who has finished a match in the last week."""

from collections.abc import Iterable
from datetime import timedelta
from typing import NamedTuple

from bot.storage import Transaction
from bot.timekeeping import to_millis

WEEK = timedelta(weeks=1)
_MATCHES, _PLAYERS = "week:matches", "week:players"


class Activity(NamedTuple):
    matches: int
    players: int


def note(tx: Transaction, match_id: str, handles: Iterable[str]) -> None:
    for key, members in ((_MATCHES, [match_id]), (_PLAYERS, handles)):
        for member in members:
            tx.command("ZADD", key, to_millis(tx.now), member)
        tx.command("ZREMRANGEBYSCORE", key, "-inf", to_millis(tx.now - WEEK))


async def last_week(tx: Transaction) -> Activity:
    since = to_millis(tx.now - WEEK)
    return Activity(*[await tx.fetch("ZCOUNT", key, since, "+inf") for key in (_MATCHES, _PLAYERS)])
