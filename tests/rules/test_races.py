import pytest

from rules import LegalPlays, Roll, Variant, format_side, parse_position
from rules.races import is_race, plain_play


@pytest.mark.parametrize(
    ("variant", "mine", "theirs", "race"),
    [
        ("short", "12", "12", True),
        ("short", "20 3", "4", True),
        ("short", "14", "12", False),
        ("short", "bar", "1", False),
        ("long", "12 1", "12", True),
        ("long", "13", "2", False),
        ("long", "2", "15", False),
    ],
)
def test_a_race_begins_when_the_sides_can_no_longer_meet(variant, mine, theirs, race):
    assert is_race(Variant(variant), parse_position(Variant(variant), mine, theirs)) is race


@pytest.mark.parametrize(
    ("mine", "roll", "left"),
    [
        ("6 5 2 1", (2, 1), "6 5"),
        ("12 10 6x3", (6, 4), "6x5"),
        ("8 6x2", (6, 2), "6x2"),
        ("21 13x2", (2, 1), "18 13x2"),
    ],
)
def test_the_plain_play_runs_from_a_koks_comes_home_and_bears_off(mine, roll, left):
    legal = LegalPlays(Variant.SHORT, parse_position(Variant.SHORT, mine, "2 1"), Roll(*roll))
    assert format_side(plain_play(legal).result.mine) == left
