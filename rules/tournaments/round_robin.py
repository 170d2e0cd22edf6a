"""A round robin by Berger's tables."""

from collections import Counter

from rules.tournaments.competition import Competition, Pair, Result


def next_round(competition: Competition) -> list[Pair]:
    """With an odd field the last number is vacant. Its opponent has no match, nor a leaver's."""
    size, number = len(competition.players), len(competition.rounds)
    present = set(competition.players) - competition.withdrawn
    if number >= size - 1 + size % 2 or len(present) < 2:
        return []
    tables = ([p for p in table if p in present] for table in _tables(competition, number))
    return [Pair(each[0], each[1] if each[1:] else None) for each in tables if each]


def annulled(competition: Competition) -> set[str]:
    """Those who left having played under half of their matches, which then count for nobody."""
    results = (result for each in competition.rounds for result in each if result.played)
    played = Counter(player for result in results for player in result.players)
    return {p for p in competition.withdrawn if 2 * played[p] < len(competition.players) - 1}


def counted_results(competition: Competition) -> list[Result]:
    """The matches that count. A rest is none."""
    matches, void = _matches(competition), annulled(competition)
    away = [result for each in absences(competition) for result in each]
    return [result for result in matches if void.isdisjoint(result.players)] + away


def absences(competition: Competition) -> list[list[Result]]:
    """By round, the forfeits that count against those who were due and had left or not yet come."""
    met, void = {frozenset(each.players) for each in _matches(competition)}, annulled(competition)
    forfeits: list[list[Result]] = [[] for _ in competition.rounds]
    for number, results in enumerate(competition.rounds):
        busy = {player for result in results if result.pair.second for player in result.players}
        waiting = {result.pair.first for result in results} - busy
        for table in _tables(competition, number):
            came = [player for player in table if player in waiting]
            if (
                len(table) == 2 > len(came)
                and frozenset(table) not in met
                and not (busy | void) & {*table}
            ):
                forfeits[number].append(
                    Result(Pair(*table), came[0] if came else None, forfeit=True)
                )
    return forfeits


def _matches(competition: Competition) -> list[Result]:
    return [result for each in competition.rounds for result in each if result.pair.second]


def _tables(competition: Competition, number: int) -> list[list[str]]:
    """Who is due at each table in a round, counted from 0."""
    players = competition.players
    size = len(players) + len(players) % 2
    if not size:
        return []
    last = size - 1
    pivot = number * size // 2 % last
    tables = [(last, pivot) if number % 2 else (pivot, last)]
    tables += [((pivot + k) % last, (pivot - k) % last) for k in range(1, size // 2)]
    return [[players[each] for each in table if each < len(players)] for table in tables]
