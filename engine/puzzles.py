"""Positions from the computer's own games in which one play is clearly the best."""

from random import Random

from engine.judges import judge_of
from engine.verdicts import Ranked
from rules import Roll, Situation, Variant

CLEARLY = {Variant.SHORT: 0.08, Variant.SPRINT: 0.08, Variant.LONG: 0.05}
"""The least equity by which the best play leads."""

_CHOICES = range(4, 61)
_OPEN_GAME = (0.15, 0.85)
"""The range of the mover's chances in a puzzle. A decided game teaches little."""
_SLOPPINESS = 0.04


def compose(variant: Variant, seed: str) -> tuple[Situation, list[Ranked]]:
    """Find a puzzle, with all its plays, best first. The same seed gives the same puzzle."""
    judge, random = judge_of(variant), Random(seed)
    position, turns_to_skip = variant.rules.start, random.randint(4, 4 + 2 * variant.rules.checkers)
    while True:
        situation = Situation(
            variant, position, roll=Roll(random.randint(1, 6), random.randint(1, 6))
        )
        ranked, turns_to_skip = judge.rank(situation, deep=False), turns_to_skip - 1
        # A glance and a closer look must agree.
        if turns_to_skip < 0 and _is_clear(variant, ranked):
            closer = judge.rank(situation, also=ranked[1].play.result)
            if _is_clear(variant, closer) and closer[0].play == ranked[0].play:
                return situation, closer
        if ranked:
            position = max(
                ranked, key=lambda each: each.equity + random.gauss(0, _SLOPPINESS)
            ).play.result
        position = position.flipped() if position.mine else variant.rules.start


def _is_clear(variant: Variant, ranked: list[Ranked]) -> bool:
    return (
        len(ranked) in _CHOICES
        and ranked[0].equity - ranked[1].equity >= CLEARLY[variant]
        and _OPEN_GAME[0] < ranked[0].win < _OPEN_GAME[1]
    )
