"""Every match here has 30 s in each bank and a 10 s delay."""

import pytest

from rules import (
    BySeat,
    Call,
    Ending,
    MatchResult,
    ResignGame,
    Ruling,
    TimeControl,
    TimeRemains,
    WinKind,
)
from tests.rules.table import BLACK, WHITE, at, begin, play, say, seconds, white_on_turn

LOST_ON_TIME = MatchResult(BLACK, Ending.TIME)


def start(match, second=0):
    return match.apply(Ruling.START_CLOCK, at(second))


def banks(white, black):
    return BySeat(seconds(white), seconds(black))


@pytest.fixture
def moving():
    """White's clock has run since second 0."""
    return start(white_on_turn(roll=(2, 1), cube=None))


def test_blitz_gives_30_seconds_a_point_and_a_10_second_delay():
    assert TimeControl.blitz(5) == TimeControl(bank=seconds(150), delay=seconds(10))


@pytest.mark.parametrize(("second", "left"), [(1, 30), (10, 30), (14, 26)])
def test_the_bank_runs_only_after_the_delay_and_never_grows(moving, second, left):
    assert play(moving, second=second).clock.banks == banks(left, 30)


def test_time_left_follows_from_the_time_of_asking(moving):
    clock = moving.clock
    assert (clock.delay_left(at(4)), clock.bank_left(WHITE, at(4))) == (seconds(6), seconds(30))
    assert (clock.delay_left(at(25)), clock.bank_left(WHITE, at(25))) == (seconds(0), seconds(15))
    assert clock.bank_left(BLACK, at(25)) == seconds(30)
    assert clock.runs_out == at(40)


def test_every_turn_has_a_new_delay_and_unused_delay_is_not_saved(moving):
    black = start(play(moving, second=1), 1)
    white = start(play(black, second=13), 13)
    assert play(white, second=28).clock.banks == banks(25, 28)


def test_one_delay_covers_the_cube_decision_and_the_play():
    rolled = say(start(white_on_turn()), Call.ROLL, 7)
    assert play(start(rolled, 100), second=107).clock.banks == banks(26, 30)


def test_the_answer_to_a_double_has_its_own_delay_and_the_doubler_keeps_what_was_left():
    doubled = say(start(white_on_turn()), Call.DOUBLE, 7)
    taken = say(start(doubled, 100), Call.TAKE, 112)
    assert play(start(taken, 200), second=207).clock.banks == banks(26, 28)


def test_bank_time_spent_before_a_double_is_charged_once():
    doubled = say(start(white_on_turn()), Call.DOUBLE, 15)
    taken = say(start(doubled, 100), Call.TAKE, 101)
    assert play(start(taken, 200), second=202).clock.banks == banks(23, 30)


def test_offering_to_resign_buys_no_new_delay(moving):
    offered = moving.apply(ResignGame(WHITE, WinKind.SINGLE), at(8))
    refused = say(start(offered, 8), Call.REFUSE, 17)
    assert play(start(refused, 17), second=25).clock.banks == banks(24, 30)


def test_a_pause_is_free_but_gives_no_new_delay(moving):
    paused = moving.apply(Ruling.PAUSE_CLOCK, at(8))
    assert play(start(paused, 1000), second=1008).clock.banks == banks(24, 30)


def test_starting_a_running_clock_changes_nothing(moving):
    assert start(moving, 9).clock == moving.clock


def test_a_press_before_the_clock_is_started_costs_nothing():
    assert play(white_on_turn(roll=(2, 1)), second=1000).clock.banks == banks(30, 30)


def test_a_press_stamped_before_the_start_neither_costs_nor_earns():
    rolled = say(start(white_on_turn(), 5), Call.ROLL, 2)
    assert start(rolled, 100).clock.runs_out == at(140)


def test_a_forced_turn_costs_nothing():
    match = play(start(white_on_turn("12 1", "20", roll=(2, 1), cube=None)), "12/9", 12)
    assert (match.actor, match.clock.banks) == (WHITE, banks(28, 30))
    assert match.clock.delay_left(at(12)) == seconds(10)


def test_banks_carry_over_to_the_next_game_and_rest_in_between():
    over = say(say(start(white_on_turn()), Call.DOUBLE, 15), Call.PASS, 15)
    assert start(over, 20).clock.runs_out is None
    assert begin(over).clock.banks == banks(25, 30)


def test_a_press_within_one_second_of_grace_still_counts(moving):
    match = play(moving, second=40.999)
    assert (match.result, match.actor, match.clock.banks) == (None, BLACK, banks(0, 30))


def test_the_flag_falls_when_the_grace_ends_and_loses_the_whole_match(moving):
    with pytest.raises(TimeRemains):
        moving.apply(Ruling.FLAG, at(40.999))
    match = moving.apply(Ruling.FLAG, at(41))
    assert (match.result, match.clock.banks) == (LOST_ON_TIME, banks(0, 30))


def test_a_late_move_is_not_played_and_loses_on_time(moving):
    match = play(moving, second=41)
    assert (match.result, match.game.position) == (LOST_ON_TIME, moving.game.position)


def test_a_pause_does_not_save_a_fallen_flag(moving):
    assert moving.apply(Ruling.PAUSE_CLOCK, at(41)).result == LOST_ON_TIME


def test_leaving_a_double_unanswered_loses_on_time():
    doubled = start(say(white_on_turn(), Call.DOUBLE))
    assert doubled.apply(Ruling.FLAG, at(41)).result == MatchResult(WHITE, Ending.TIME)


def test_restoring_after_downtime_gives_back_this_turn_and_no_earlier_one(moving):
    second_turn = start(play(play(moving, second=15), second=15), 15)
    restored = second_turn.apply(Ruling.RESTORE_CLOCK, at(5000))
    assert (restored.result, restored.clock.runs_out) == (None, None)
    assert start(restored, 6000).clock.runs_out == at(6000 + 10 + 25)
