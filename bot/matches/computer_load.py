"""How many people are playing the computer just now, and whether it can take on one more."""

from collections import Counter
from datetime import timedelta

from bot.matches.table import Table
from bot.storage import Transaction
from bot.timekeeping import to_millis
from bot.users import Player
from engine.verdicts import Level

GAMES_AN_ENGINE = 50
MASTER_COUNTS_AS = 5
MOST_OF_ONE_NETWORK = 40
"""For how many games one network's guests count. `guest_limits` slows any more down."""
IDLE = timedelta(minutes=2)
"""A game with no move for so long does not count."""

_KEY = "computer:games"
"""The live games against the computer, by when each last had a decision."""


def note(tx: Transaction, table: Table) -> None:
    if table.computer and table.live:
        tx.command("ZADD", _KEY, to_millis(tx.now), table.id)


def drop(tx: Transaction, table: Table) -> None:
    if table.computer:
        tx.command("ZREM", _KEY, table.id)


async def require_room(tx: Transaction, player: Player, level: Level) -> None:
    """Refuse a new game if the computer would be slow for everyone. Begun games always go on."""
    room = GAMES_AN_ENGINE * tx.settings.engines - _weight(level)
    ids = await tx.fetch("ZRANGEBYSCORE", _KEY, to_millis(tx.now - IDLE), to_millis(tx.now + IDLE))
    if len(ids) * MASTER_COUNTS_AS <= room:
        return
    weights: dict[int, int] = {}
    for table in await tx.peek_all(Table, [each.decode() for each in ids]):
        if table.computer and (person := table.players.white.id) != player.id:
            weights[person] = max(weights.get(person, 0), _weight(table.computer.level))
    load = Counter[int | str]()
    for each in await tx.peek_all(Player, [*weights]):
        load[each.network if each.guest else each.id] += weights[each.id]
    if sum(min(each, MOST_OF_ONE_NETWORK) for each in load.values()) > room:
        raise player.tr.refusal(
            "The computer is busy with too many games. Try again in a couple of minutes. "
            "You can still play people: /play"
        )


def _weight(level: Level) -> int:
    return MASTER_COUNTS_AS if level is Level.MASTER else 1
