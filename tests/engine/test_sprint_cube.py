from dataclasses import replace
from functools import cache
from itertools import combinations_with_replacement, product

import numpy as np
import pytest

from engine.chances import ROLL_ODDS, ROLLS
from engine.judges import judge_of
from engine.player import choose
from engine.stakes import match_equity
from engine.verdicts import CubeVerdict, Level
from rules import BySeat, Cube, LegalPlays, Position, Roll, Seat, Situation, Variant, parse_position
from tests.engine.test_engines import cases

SPRINT = Variant.SPRINT


def at_score(position, needs, cube=1):
    owner, score = Seat.WHITE if cube > 1 else None, BySeat(25 - needs[0], 25 - needs[1])
    return Situation(SPRINT, position, cube=Cube(cube, owner), length=25, score=score)


def costs(situation, truth):
    answer = choose(replace(situation, doubled=True), Level.MASTER)
    return truth.cost(choose(situation, Level.MASTER)), truth.cost(answer)


def after_winning(needs, points):
    return match_equity(judge_of(SPRINT).character, needs[0] - points, needs[1], True, 1 in needs)


@cache
def results_by_roll(position):
    rolls = (LegalPlays(SPRINT, position, Roll(*roll)) for roll in ROLLS)
    return [[play.result for play in legal.plays] for legal in rolls]


@cache
def without_doubling(position, needs, cube, opponent_may_double=True):
    """The chance of winning the match in a bear-off with no mars left, by the rules alone."""

    def after(result):
        if not result.mine:
            return after_winning(needs, cube)
        facing = result.flipped(), needs[::-1]
        held = without_doubling(*facing, cube, cube == 1 or not opponent_may_double)
        if not opponent_may_double:
            return 1 - held
        return 1 - max(
            held, min(without_doubling(*facing, 2 * cube), after_winning(needs[::-1], cube))
        )

    return float(ROLL_ODDS @ [max(map(after, each)) for each in results_by_roll(position)])


@pytest.mark.parametrize("needs", list(product((2, 3), (1, 2, 3))))
def test_the_cube_in_a_bear_off_is_that_of_a_search_of_every_roll(needs):
    sides, lost = list(combinations_with_replacement((6, 3, 2), 2)), []
    won_game, lost_game = after_winning(needs, 1), 1 - after_winning(needs[::-1], 1)
    for position in (Position(*pair) for pair in product(sides, sides)):
        values = (without_doubling(position, needs, cube) for cube in (1, 2))
        equities = ((2 * each - won_game - lost_game) / (won_game - lost_game) for each in values)
        lost += costs(at_score(position, needs), CubeVerdict(*equities, 0))
    assert np.mean(lost) < 0.001


def test_the_cube_is_within_its_limits_of_the_exact_solution():
    lost = np.array(
        [
            costs(
                at_score(parse_position(SPRINT, c["mine"], c["theirs"]), c["needs"], c["cube"]),
                CubeVerdict(c["no_double"], c["take"], 0),
            )
            for c in cases("engine/cases/cubes-sprint.jsonl")
        ]
    )
    assert (lost < 1e-4).mean(axis=0).min() >= 0.98 and lost.mean(axis=0).max() < 0.001


def test_past_crawford_3_points_to_go_are_worth_2_in_the_crawford_game():
    """The trailer doubles at once, and so needs either a mars or two wins. The leader may pass."""
    table = judge_of(SPRINT).character.solved
    assert table[1, 3, True] == pytest.approx(table[1, 2, False], abs=1e-4)
    assert table[1, 2, True] > 0.5
