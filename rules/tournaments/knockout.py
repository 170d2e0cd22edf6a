"""A knock-out. All byes fall in the first round, to the top seeds."""

from collections.abc import Collection, Sequence
from typing import TypeAlias

from rules.tournaments.competition import Competition, Pair, Result

Slots: TypeAlias = list[str | None]
"""A round's places from the top of the bracket. Each two neighbours meet."""


def next_round(competition: Competition) -> list[Pair]:
    present = set(competition.players) - competition.withdrawn
    played = bracket(competition)
    slots = _winners(played[-1]) if played else _seeded(competition.players, present)
    pairs = [pair for pair in _pairs(slots, present) if pair]
    if played and len(losers := due_for_third(competition, played[-1])) == 2:
        pairs.append(Pair(*losers))
    return pairs if sum(1 + (pair.second is not None) for pair in pairs) > 1 else []


def due_for_third(competition: Competition, column: list[Result | None]) -> list[str]:
    """If that round is the semi-finals, their losers so far, unless they can have no match."""
    semi_finals = [each for each in column if each and (each.played or not each.finished)]
    losers = [p for each in semi_finals if each.played for p in each.players if p != each.winner]
    held = competition.third_place and len(column) == len(semi_finals) == 2
    return losers if held and competition.withdrawn.isdisjoint(losers) else []


def bracket(competition: Competition) -> list[list[Result | None]]:
    """Each round's results from the top of the bracket, without the match for third place."""
    columns: list[list[Result | None]] = []
    for results in competition.rounds:
        present = {player for result in results for player in result.players}
        slots = _winners(columns[-1]) if columns else _seeded(competition.players, present)
        columns.append(_placed(slots, results, present))
    return columns


def _seeded(players: Sequence[str], present: Collection[str]) -> Slots:
    field, seeds = [player for player in players if player in present], [0]
    while len(seeds) < len(field):
        seeds = [each for seed in seeds for each in (seed, 2 * len(seeds) - 1 - seed)]
    return [field[seed] if seed < len(field) else None for seed in seeds]


def _winners(column: list[Result | None]) -> Slots:
    return [result.winner if result else None for result in column]


def _pairs(slots: Slots, present: Collection[str]) -> list[Pair | None]:
    met = ([p for p in slots[n : n + 2] if p and p in present] for n in range(0, len(slots), 2))
    return [Pair(each[0], each[1] if each[1:] else None) if each else None for each in met]


def _placed(slots: Slots, results: Sequence[Result], present: set[str]) -> list[Result | None]:
    """Put results where their pairs stand. After a swap or a correction, they go in their order."""
    size = max(len(slots) // 2, 1)
    by_players = {frozenset(result.players): result for result in results}
    expected = [frozenset(filter(None, pair or ())) for pair in _pairs(slots, present)]
    drawn = [players for players in expected if players]
    if all(players in by_players for players in drawn) and len(drawn) == min(len(results), size):
        return [by_players.get(players) for players in expected]
    return [*results, *[None] * size][:size]
