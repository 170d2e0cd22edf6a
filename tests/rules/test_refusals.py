import pytest

from rules import (
    Call,
    IllegalPlay,
    MatchOver,
    Move,
    NotYourTurn,
    OutOfPlace,
    ResignGame,
    Ruling,
    Say,
    Step,
    TimeRemains,
    WinKind,
)
from tests.rules.table import BLACK, WHITE, at, begin, new_match, say, white_on_turn

TO_ROLL = white_on_turn()
TO_MOVE = white_on_turn(roll=(2, 1))
DOUBLED = say(TO_ROLL, Call.DOUBLE)
OFFERED = TO_ROLL.apply(ResignGame(WHITE, WinKind.SINGLE), at(0))
BETWEEN_GAMES = say(DOUBLED, Call.PASS)
STEPS = (Step(24, 2), Step(23, 1))


@pytest.mark.parametrize("action", [Say(WHITE, Call.READY), Say(BLACK, Call.RESIGN_MATCH), *Ruling])
def test_a_finished_match_takes_no_action(action):
    with pytest.raises(MatchOver):
        say(TO_ROLL, Call.RESIGN_MATCH).apply(action, at(0))


@pytest.mark.parametrize(
    ("match", "action"),
    [
        pytest.param(TO_ROLL, Say(BLACK, Call.ROLL), id="roll"),
        pytest.param(TO_ROLL, Say(BLACK, Call.DOUBLE), id="double"),
        pytest.param(TO_MOVE, Move(BLACK, STEPS), id="move"),
        pytest.param(DOUBLED, Say(WHITE, Call.TAKE), id="take ones own double"),
        pytest.param(OFFERED, Say(WHITE, Call.ACCEPT), id="accept ones own resignation"),
    ],
)
def test_nobody_answers_for_the_opponent(match, action):
    with pytest.raises(NotYourTurn):
        match.apply(action, at(0))


@pytest.mark.parametrize(
    ("match", "action"),
    [
        pytest.param(new_match(), Say(WHITE, Call.DOUBLE), id="double before the opening roll"),
        pytest.param(begin(new_match()), Say(WHITE, Call.DOUBLE), id="double on the opening roll"),
        pytest.param(new_match(), ResignGame(WHITE, WinKind.KOKS), id="resign before a game"),
        pytest.param(BETWEEN_GAMES, ResignGame(WHITE, WinKind.KOKS), id="resign after a game"),
        pytest.param(TO_MOVE, Say(WHITE, Call.ROLL), id="roll twice"),
        pytest.param(TO_ROLL, Move(WHITE, STEPS), id="move before rolling"),
        pytest.param(TO_ROLL, Say(WHITE, Call.TAKE), id="take with no double"),
        pytest.param(DOUBLED, Say(BLACK, Call.DOUBLE), id="beaver"),
        pytest.param(DOUBLED, Say(BLACK, Call.ACCEPT), id="accept with no resignation"),
        pytest.param(TO_MOVE, Say(WHITE, Call.READY), id="ready during a game"),
        pytest.param(TO_MOVE, Ruling.NEXT_GAME, id="next game during a game"),
    ],
)
def test_an_answer_to_a_question_not_asked_is_out_of_place(match, action):
    with pytest.raises(OutOfPlace):
        match.apply(action, at(0))


def test_one_player_cannot_be_ready_for_both():
    with pytest.raises(OutOfPlace):
        new_match().replay([(Say(WHITE, Call.READY), at(0))] * 2)


def test_there_are_no_plays_to_list_before_the_roll():
    with pytest.raises(OutOfPlace):
        _ = TO_ROLL.game.legal


@pytest.mark.parametrize(
    ("white", "black", "steps"),
    [
        pytest.param("24 10", "6", [], id="no steps"),
        pytest.param("24 10", "6", [Step(24, 2)], id="half the roll"),
        pytest.param("24 10", "6", [Step(24, 2), Step(10, 2)], id="one die twice"),
        pytest.param("24 10", "6", [Step(24, 2), Step(10, 1), Step(9, 1)], id="a third step"),
        pytest.param("24 10", "6", [Step(24, 2), Step(8, 1)], id="an empty point"),
        pytest.param("24 10", "3x2", [Step(24, 2), Step(10, 1)], id="a closed point"),
        pytest.param("24 10", "3", [Step(24, 2), Step(10, 1)], id="a hit left unsaid"),
        pytest.param("bar 10", "6", [Step(10, 2), Step(25, 1)], id="moving before entering"),
        pytest.param("10 2", "6", [Step(2, 2), Step(10, 1)], id="bearing off too soon"),
        pytest.param("5 1", "6", [Step(1, 2), Step(5, 1)], id="a large die for a front checker"),
    ],
)
def test_steps_that_break_a_rule_are_an_illegal_play(white, black, steps):
    with pytest.raises(IllegalPlay):
        white_on_turn(white, black, roll=(2, 1)).apply(Move(WHITE, tuple(steps)), at(0))


@pytest.mark.parametrize("match", [TO_MOVE.apply(Ruling.START_CLOCK, at(0)), BETWEEN_GAMES])
def test_a_flag_cannot_be_claimed_while_time_remains(match):
    with pytest.raises(TimeRemains):
        match.apply(Ruling.FLAG, at(39))
