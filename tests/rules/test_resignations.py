import pytest

from rules import (
    BySeat,
    Call,
    Cube,
    Ending,
    GameResult,
    MatchResult,
    OutOfPlace,
    Phase,
    ResignGame,
    Say,
    WinKind,
)
from tests.rules.table import BLACK, WHITE, at, new_match, play, say, white_on_turn

SINGLE, MARS, KOKS = WinKind


def resign(match, kind, seat=WHITE):
    return match.apply(ResignGame(seat, kind), at(0))


def test_an_offer_waits_for_the_opponent():
    match = resign(white_on_turn(), SINGLE)
    assert (match.phase, match.actor, match.score) == (Phase.RESIGNATION, BLACK, BySeat(0, 0))


def test_an_accepted_offer_scores_its_kind_times_the_cube():
    match = say(resign(white_on_turn(cube=Cube(2, WHITE)), MARS), Call.ACCEPT)
    assert match.game.result == GameResult(BLACK, Ending.RESIGNED, MARS, 2)
    assert match.score == BySeat(0, 4)


@pytest.mark.parametrize(("roll", "phase"), [(None, Phase.ROLL), ((4, 3), Phase.MOVE)])
def test_after_a_refusal_the_turn_goes_on_where_it_stood(roll, phase):
    match = say(resign(white_on_turn(roll=roll), SINGLE), Call.REFUSE)
    assert (match.phase, match.actor, match.game.roll) == (phase, WHITE, roll)


def test_a_refused_offer_can_be_raised_but_not_repeated():
    refused = say(resign(white_on_turn(), SINGLE), Call.REFUSE)
    assert resign(refused, MARS).game.resignation is MARS
    with pytest.raises(OutOfPlace):
        resign(refused, SINGLE)


def test_a_refusal_binds_only_that_turn():
    refused = say(resign(white_on_turn(roll=(2, 1), cube=None), MARS), Call.REFUSE)
    assert refused.game.resignations(WHITE) == [KOKS]
    assert play(play(refused)).game.resignations(WHITE) == [SINGLE, MARS, KOKS]


@pytest.mark.parametrize(
    ("white", "black", "largest"),
    [
        pytest.param("bar 6", "6 5 4", SINGLE, id="a checker is off"),
        pytest.param("18 6 5", "6 5 4", MARS, id="a race"),
        pytest.param("20 6 5", "4 3 2", KOKS, id="a race from inside their home"),
        pytest.param("6 5 4", "22 3 2", KOKS, id="can still be hit"),
        pytest.param("6 5 4", "bar 3 2", KOKS, id="can be hit from the bar"),
    ],
)
def test_the_largest_kind_still_possible_needs_no_acceptance(white, black, largest):
    match = white_on_turn(white, black)
    assert match.game.resignations(WHITE) == [kind for kind in WinKind if kind <= largest]
    assert resign(match, largest).game.result == GameResult(BLACK, Ending.RESIGNED, largest, 1)


def test_more_than_can_be_lost_cannot_be_given_away():
    with pytest.raises(OutOfPlace):
        resign(white_on_turn("6 5", "6 5 4"), MARS)


def test_out_of_turn_only_the_largest_kind_can_be_resigned():
    assert resign(white_on_turn(), KOKS, BLACK).score == BySeat(3, 0)
    with pytest.raises(OutOfPlace):
        resign(white_on_turn(), SINGLE, BLACK)


@pytest.mark.parametrize("seat", [WHITE, BLACK])
@pytest.mark.parametrize("match", [new_match(), white_on_turn(), resign(white_on_turn(), MARS)])
def test_either_player_may_resign_the_match_at_any_time(match, seat):
    over = match.apply(Say(seat, Call.RESIGN_MATCH), at(0))
    assert over.result == MatchResult(seat.other, Ending.MATCH_RESIGNED)
