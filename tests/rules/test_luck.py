from collections import Counter
from itertools import product

import pytest

from rules import Roll, Seat, Variant
from rules.luck import Throws, gap, rolls_of, throws_of
from tests.rules.matches import played

PIPS = Counter(sum(Roll(*faces).dice) for faces in product(range(1, 7), repeat=2))


def test_thirty_six_rolls_are_expected_to_hold_six_doubles_and_294_pips():
    assert (Throws(36).expected_doubles, Throws(36).expected_pips) == (6, pytest.approx(294))


@pytest.mark.parametrize(("rolls", "ahead"), [(8, 25), (8, 40), (40, 45), (40, 95)])
def test_how_often_a_gap_comes_is_within_a_fifth_of_the_exact_figure(rolls, ahead):
    gaps = Counter({0: 1.0})
    for sign in (1, -1) * rolls:
        earlier, gaps = gaps, Counter()
        for (so_far, chance), (pips, ways) in product(earlier.items(), PIPS.items()):
            gaps[so_far + sign * pips] += chance * ways / 36
    exact = sum(chance for pips, chance in gaps.items() if abs(pips) >= ahead)
    found = gap(Throws(rolls, 0, 300 + ahead), Throws(rolls, 0, 300))
    assert found.pips == pytest.approx(ahead) and found.chance == pytest.approx(exact, rel=0.2)


def test_one_roll_more_is_not_luck():
    assert gap(Throws(7, 1, 57), Throws(6, 1, 49)).pips == pytest.approx(-1 / 6)
    assert gap(Throws(), Throws()).chance == 1


@pytest.mark.parametrize("seed", range(5))
def test_every_roll_but_the_openings_is_counted_for_one_side(seed):
    match, record = played(Variant.SPRINT, seed)
    dice, thrown = record.dice, []
    while dice.rolled < match.dice.rolled:
        roll, dice = dice.roll()
        thrown.append(roll)
    left_out = Counter(thrown) - Counter(roll for seat in Seat for roll in rolls_of(record, seat))
    assert sum(n for roll, n in left_out.items() if not roll.is_double) == len(record.games)
    for seat, throws in zip(Seat, throws_of(record).values(), strict=True):
        own = rolls_of(record, seat)
        doubles = [a for a, b in own if a == b]
        assert throws == (len(own), len(doubles), sum(map(sum, own)) + 2 * sum(doubles))
