"""Pairing and standings of a tournament, as pure functions of its results so far."""

from rules.tournaments.competition import Competition, Pair, Result, System
from rules.tournaments.knockout import bracket
from rules.tournaments.pairing import expected_rounds, is_last_round, is_over, next_round
from rules.tournaments.round_robin import absences, annulled
from rules.tournaments.standings import Standing, standings

__all__ = [
    "Competition", "Pair", "Result", "Standing", "System", "absences", "annulled", "bracket",
    "expected_rounds", "is_last_round", "is_over", "next_round", "standings",
]  # fmt: skip
