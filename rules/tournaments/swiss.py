"""Swiss pairing, solved as one matching, since pairing greedily makes avoidable rematches."""

from collections import Counter
from itertools import combinations
from random import Random

from rules.tournaments.competition import Competition, Pair, System
from rules.tournaments.standings import Standing, standings

_LUCK = 1000


def next_round(competition: Competition) -> list[Pair]:
    """The pairing that is best by these aims, each of which outweighs all after it.

    1. The bye goes to someone who has had the fewest.
    2. The fewest rematches.
    3. The bye goes to the lowest placed.
    4. Opponents near in losses: the least sum of the squared differences.
    5. Rematches are between those who have met least often.
    6. The seed.
    """
    if not (field := next_field(competition)):
        return []
    bye = len(field)
    return [
        Pair(field[a].player, None if b == bye else field[b].player)
        for a, b in sorted(_cheapest(_costs(competition, field)), key=lambda p: (p[1] == bye, p))
    ]


def next_field(competition: Competition) -> list[Standing]:
    """Those to be paired, from the first place down. Empty when the tournament is over."""
    field = [each for each in standings(competition) if each.active]
    by_rounds = competition.system is System.SWISS_ROUNDS
    return (
        []
        if len(field) < 2 or (by_rounds and len(competition.rounds) >= competition.limit)
        else field
    )


def _costs(competition: Competition, field: list[Standing]) -> dict[tuple[int, int], list[int]]:
    """The cost of each possible pair by aims 2 to 6. The index after the last player is the bye."""
    met = Counter(frozenset(result.players) for each in competition.rounds for result in each)
    luck, costs = Random(f"{competition.seed}:{len(competition.rounds)}").random, {}
    for (a, one), (b, other) in combinations(enumerate(field), 2):
        times, apart = met[frozenset((one.player, other.player))], one.losses - other.losses
        costs[a, b] = [min(times, 1), 0, apart**2, times, int(luck() * _LUCK)]
    if len(field) % 2:
        fewest = min(each.byes for each in field)
        for a, each in enumerate(field):
            if each.byes == fewest:
                costs[a, len(field)] = [0, field[-1].place - each.place, 0, 0, int(luck() * _LUCK)]
    return costs


def _cheapest(costs: dict[tuple[int, int], list[int]]) -> list[tuple[int, int]]:
    """The whole pairing with the least total of the first cost, then the second, and so on."""
    # Imported late, since only a Swiss draw needs its native code.
    import rustworkx

    size = max(b for _, b in costs) + 1
    scales = [max(column) * size // 2 + 1 for column in zip(*costs.values(), strict=True)]
    graph: rustworkx.PyGraph[int, int] = rustworkx.PyGraph()
    graph.add_nodes_from(range(size))
    for (a, b), parts in costs.items():
        weight = 0
        for part, scale in zip(parts, scales, strict=True):
            weight = weight * scale + scale - 1 - part
        graph.add_edge(a, b, weight + 1)
    matching = rustworkx.max_weight_matching(graph, max_cardinality=True, weight_fn=int)
    return [(min(pair), max(pair)) for pair in matching]
