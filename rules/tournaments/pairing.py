"""The next round, and how many rounds to expect, in any system."""

from itertools import count
from math import comb

from rules.tournaments import knockout, round_robin, swiss
from rules.tournaments.competition import Competition, Pair, System


def next_round(competition: Competition) -> list[Pair]:
    """The whole next round, byes included. It is empty when the tournament is over."""
    if competition.system is System.KNOCKOUT:
        return knockout.next_round(competition)
    if competition.system is System.ROUND_ROBIN:
        return round_robin.next_round(competition)
    return swiss.next_round(competition)


def is_over(competition: Competition) -> bool:
    """Whether `next_round` is empty, without the work of pairing."""
    if competition.system.swiss:
        return not swiss.next_field(competition)
    return not next_round(competition)


def is_last_round(competition: Competition) -> bool:
    """Whether no round can follow the latest, whatever its results."""
    if competition.system is System.KNOCKOUT:
        return bool(competition.rounds) and len(knockout.bracket(competition)[-1]) == 1
    most = expected_rounds(competition.system, len(competition.players), competition.limit)
    return competition.system is not System.SWISS_LOSSES and len(competition.rounds) >= most


def expected_rounds(system: System, players: int, limit: int) -> int:
    """Exact, except for a Swiss to so many losses: there, when one player is left on average."""
    match system:
        case System.SWISS_ROUNDS:
            return limit
        case System.KNOCKOUT:
            return (players - 1).bit_length()
        case System.ROUND_ROBIN:
            return players - 1 + players % 2
    return next(
        rounds
        for rounds in count(limit)
        if players * sum(comb(rounds, losses) for losses in range(limit)) <= 2**rounds
    )
