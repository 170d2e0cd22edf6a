"""Money games in which a mars is one point until the cube is turned."""

import re
from dataclasses import replace

import pytest

from engine.judges import judge_of
from rules import Call, Cube, Seat, Variant, WinKind
from rules.ids import format_gnu_id, format_xgid, parse_id
from tests.engine.test_engines import situation
from tests.rules.test_gnubg import gnubg

CLOSED_BOARD = "8 7 6x3 5x2 4x2 3x2 2x2 1x2", "barx3 13x4 8x3 6x5"
BLITZ = "24x2 13x3 8x2 6x4 5x2 3x2", "barx2 13x5 8x3 6x5"
RACE = "6x3 5x3 4x3 3x2 2x2 1x2", "7 6x4 5x3 4x3 3x2 2x2"
THREATS = {
    Variant.SHORT: CLOSED_BOARD,
    Variant.SPRINT: ("3 2", "17 16 15"),
    Variant.LONG: ("3x2 2x2", "12x5 11x5 10x5"),
}


@pytest.mark.parametrize("variant", list(Variant))
def test_nobody_is_too_good_to_double_until_the_cube_is_turned(variant):
    judge, plain = judge_of(variant), situation(variant, *THREATS[variant], cube=Cube())
    ruled = replace(plain, jacoby=True)
    assert judge.weigh_cube(plain).action is Call.ROLL
    verdict = judge.weigh_cube(ruled)
    assert (verdict.action, verdict.answer) == (Call.DOUBLE, Call.PASS)
    assert judge.weigh_cube(replace(ruled, cube=Cube(2, Seat.WHITE))).action is Call.ROLL
    lost = replace(ruled, position=ruled.position.flipped())
    assert judge.accepts(lost, WinKind.SINGLE)
    assert not judge.accepts(replace(lost, jacoby=False), WinKind.SINGLE)


@pytest.mark.parametrize("variant", list(Variant))
def test_a_play_that_wins_a_mars_is_worth_one_point(variant):
    last = situation(variant, "2 1", THREATS[variant][1], 2, 1, cube=Cube())
    rank = judge_of(variant).rank
    assert rank(last)[0].equity >= 2
    assert rank(replace(last, jacoby=True))[0].equity == pytest.approx(1)


def test_cube_decisions_and_ids_are_those_of_gnubg_with_the_rule_on_and_off(tmp_path):
    asked = [
        situation(Variant.SHORT, *sides, cube=Cube(), jacoby=jacoby)
        for sides in (CLOSED_BOARD, BLITZ, RACE)
        for jacoby in (False, True)
    ]
    said = gnubg(tmp_path, *(f"set xgid {format_xgid(each)}\nshow board\nhint" for each in asked))
    for each, shown in zip(asked, said.split("Proper cube action")[:-1], strict=True):
        assert format_gnu_id(each).split(":")[1] in shown
        assert parse_id(format_xgid(each)) == parse_id(format_gnu_id(each)) == each
        no_double, take = (
            float(re.search(rf"\d\. {name} +(\S+)", shown)[1])
            for name in ("No double", "Double, take")
        )
        ours = judge_of(Variant.SHORT).weigh_cube(each)
        assert (ours.no_double, ours.take) == pytest.approx((no_double, take), rel=0.08)


@pytest.mark.parametrize(
    ("ending", "jacoby"),
    [("2:0:10", False), ("3:0:10", True), ("1:0:0", False), ("3:5:10", False)],
)
def test_an_xgid_has_the_rule_only_in_a_money_game_with_a_cube(ending, jacoby):
    assert parse_id(f"XGID=-b----E-C---eE---c-e----B-:0:0:1:00:0:0:{ending}").jacoby is jacoby
