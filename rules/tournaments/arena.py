"""An arena: single games for a fixed time, in which players are paired as they become free."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from rules.tournaments.competition import Pair
from rules.tournaments.standings import Standing

MARS_POINTS = 2

_NEIGHBOURS = 6
"""How many free players further down the table someone may be paired with."""


class Win(NamedTuple):
    winner: str
    loser: str
    points: int


class FreePlayer(NamedTuple):
    player: str
    place: int
    last_opponent: str | None = None


def standings(players: Iterable[str], wins: Iterable[Win]) -> list[Standing]:
    """Everyone by their points, and then by the fewest losses. Whoever has not played is last."""
    table = {player: Standing(player) for player in players}
    for winner, loser, points in wins:
        table[winner].wins += 1
        table[winner].points += points
        table[loser].losses += 1

    def key(each: Standing) -> tuple[bool, int, int]:
        return not (each.wins or each.losses), -each.points, each.losses

    ordered, places = sorted(table.values(), key=key), dict[object, int]()
    for place, each in enumerate(ordered, start=1):
        each.place, each.played = places.setdefault(key(each), place), each.wins + each.losses
    return ordered


def pairs(free: Sequence[FreePlayer]) -> list[Pair]:
    """As many games as can be made of players who are listed from the longest wait down.

    Nobody gets the opponent of their last game. Whoever must be left out has waited least, and
    the others are as near in the table as they can be.
    """
    # Imported late, since only a draw needs its native code.
    import rustworkx

    by_place = sorted(range(len(free)), key=lambda n: free[n].place)
    widest = max((each.place for each in free), default=0) ** 2 * len(free) + 1
    graph: rustworkx.PyGraph[int, int] = rustworkx.PyGraph()
    graph.add_nodes_from(range(len(free)))
    for at, a in enumerate(by_place):
        for b in by_place[at + 1 : at + 1 + _NEIGHBOURS]:
            one, other = free[a], free[b]
            if one.last_opponent != other.player and other.last_opponent != one.player:
                graph.add_edge(
                    a, b, (2 * len(free) - a - b) * widest - (one.place - other.place) ** 2
                )
    matching = rustworkx.max_weight_matching(graph, max_cardinality=True, weight_fn=int)
    return [Pair(free[a].player, free[b].player) for a, b in sorted(map(sorted, matching))]
