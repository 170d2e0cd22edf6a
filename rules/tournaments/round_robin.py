"""A round robin by Berger's tables."""

from rules.tournaments.competition import Competition, Pair


def next_round(competition: Competition) -> list[Pair]:
    """With an odd field the last number is vacant. Its opponent has a bye, as a leaver's does."""
    numbered: list[str | None] = [
        None if player in competition.withdrawn else player for player in competition.players
    ]
    numbered += [None] * (len(numbered) % 2)
    last, number = len(numbered) - 1, len(competition.rounds)
    if number >= last or len(numbered) - numbered.count(None) < 2:
        return []
    pivot = number * len(numbered) // 2 % last
    tables = [(last, pivot) if number % 2 else (pivot, last)]
    tables += [((pivot + k) % last, (pivot - k) % last) for k in range(1, len(numbered) // 2)]
    present = ([p for each in table if (p := numbered[each]) is not None] for table in tables)
    return [Pair(each[0], each[1] if each[1:] else None) for each in present if each]
