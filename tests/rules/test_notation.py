import pytest

from rules import NotationError, Step, Variant, format_play, format_side, parse_position
from rules.notation import Spelling


def test_a_side_is_read_in_any_order_and_written_rearmost_first():
    position = parse_position(Variant.SHORT, " 6  13x2 BAR 6 bar", "")
    assert format_side(position.mine) == "barx2 13x2 6x2"
    assert position.theirs == ()


def test_both_sides_may_be_on_the_bar():
    assert parse_position(Variant.SPRINT, "bar", "bar") == ((25,), (25,))


@pytest.mark.parametrize(
    ("mine", "theirs", "complaint"),
    [
        ("six", "1", "cannot read 'six'"),
        ("6x", "1", "cannot read '6x'"),
        ("6,5", "1", "cannot read '6,5'"),
        ("-1", "1", "cannot read '-1'"),
        ("٦", "1", "cannot read"),
        ("6", "off", "cannot read 'off'"),
        ("0", "1", "no point 0"),
        ("25", "1", "no point 25"),
        ("6x4", "1", "3 checkers a side, not 4"),
        ("6", "bar 3x2 1", "3 checkers a side, not 4"),
        ("20", "5", "both sides stand on my point 20"),
    ],
)
def test_a_bad_position_is_refused_with_the_reason(mine, theirs, complaint):
    with pytest.raises(NotationError, match=complaint):
        parse_position(Variant.SPRINT, mine, theirs)


@pytest.mark.parametrize(
    ("steps", "label"),
    [
        ([Step(6, 1), Step(8, 3)], "8/5 6/5"),
        ([Step(24, 6), Step(18, 4)], "24/14"),
        ([Step(24, 6, hit=True), Step(18, 4)], "24/18*/14"),
        ([Step(24, 6, hit=True), Step(18, 4, hit=True)], "24/18*/14*"),
        ([Step(6, 1, hit=True), Step(8, 3)], "8/5* 6/5"),
        ([Step(8, 3, hit=True), Step(8, 3), Step(6, 3), Step(6, 3)], "8/5*(2) 6/3(2)"),
        ([Step(25, 3)], "bar/22"),
        ([Step(3, 6), Step(2, 5)], "3/off 2/off"),
        ([], ""),
    ],
)
def test_a_play_is_written_checker_by_checker(steps, label):
    assert format_play(steps) == label


def test_a_play_can_be_spelled_in_other_words():
    spelling = Spelling(arrow="→", bar="бар", off="выброс")
    assert format_play([Step(25, 3, hit=True)], spelling) == "бар→22*"
    assert format_play([Step(3, 3)], spelling) == "3→выброс"
