from functools import cache
from itertools import combinations_with_replacement

import numpy as np
import pytest

from engine.chances import POINTS, ROLL_ODDS, ROLLS, flipped
from engine.judges import judge_of, quick_judge_of
from engine.long.bearoff import Bearoff
from engine.long.boards import to_counts
from engine.long.master import OneRollFurther
from engine.network import WEIGHTS, Network
from engine.training.bearoff import solve_bearoff
from rules import LegalPlays, Position, Roll, Situation, Variant, parse_position

LONG = Variant.LONG
BEAROFF = Bearoff.load(WEIGHTS / "bearoff.npz")


@cache
def wins_on_roll(position):
    """By the rules alone, with both sides playing to win."""
    return sum(
        odds * max(1 - wins_on_roll(p.result.flipped()) if p.result.mine else 1 for p in plays)
        for roll, odds in zip(ROLLS, ROLL_ODDS, strict=True)
        for plays in [LegalPlays(LONG, position, Roll(*roll)).plays]
    )


def test_the_bearoff_table_agrees_with_a_search_of_every_roll():
    sides = list(combinations_with_replacement((6, 4, 1), 2))
    positions = [Position(mine, theirs) for mine in sides for theirs in sides]
    chances = judge_of(LONG).evaluator.glance([each.flipped() for each in positions])
    assert chances[:, 3:].sum(axis=1) == pytest.approx(list(map(wins_on_roll, positions)), abs=2e-4)


def test_the_bearoff_table_knows_the_chance_of_a_mars():
    def chances(mine, theirs):
        return judge_of(LONG).evaluator.glance([parse_position(LONG, mine, theirs)])[0]

    # From the 6 point, 17 rolls in 36 take a checker off.
    assert chances("1", "6x15") == pytest.approx([0, 19 / 36, 17 / 36, 0, 0, 0], abs=1e-4)
    assert chances("1", "6x14") == pytest.approx([0, 0, 1, 0, 0, 0], abs=1e-4)
    assert chances("6x15", "3 2")[4] == pytest.approx(25 / 36 + 11 / 36 * 19 / 36, abs=1e-4)


def test_the_stored_bearoff_table_is_the_one_that_is_computed():
    small = solve_bearoff(checkers=4)
    assert len(BEAROFF.keys) == 54_264
    assert np.array_equal(BEAROFF.last[np.searchsorted(BEAROFF.keys, small.keys)], small.last)


def test_the_master_takes_a_checker_off_to_save_the_mars():
    asked = Situation(LONG, parse_position(LONG, "7 6x9 2x5", "1"), roll=Roll(2, 1))
    best, second = judge_of(LONG).rank(asked)[:2]
    assert len(best.play.result.mine) == 14
    assert best.equity == pytest.approx(-1, abs=1e-3) and second.equity < -1.9


def test_two_rolls_ahead_is_one_roll_ahead_of_each_best_reply():
    master = judge_of(LONG).evaluator
    network = Network.load(WEIGHTS / "long-master.npz")
    further = OneRollFurther(network, BEAROFF, quick_judge_of(LONG).evaluator)
    for sides in (("13x2 9 5x6 4x6", "15 8x2 6x8 3x4"), ("6 5 4", "5 5")):
        position = parse_position(LONG, *sides)
        mine, theirs = (to_counts([side]) for side in position)
        replies, _ = master.best_replies(mine, theirs, POINTS)
        answers = master.after_replies(replies, mine.repeat(len(ROLLS), axis=0), POINTS)
        expected = flipped(ROLL_ODDS @ answers) @ POINTS
        assert further.replies([position], POINTS)[0] @ POINTS == pytest.approx(expected, abs=1e-4)
