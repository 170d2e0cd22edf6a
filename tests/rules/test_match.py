import pytest

from rules import (
    BySeat,
    Call,
    Ending,
    GameResult,
    Match,
    MatchResult,
    Opened,
    Phase,
    Played,
    Roll,
    Ruling,
    Say,
    Step,
    Variant,
    WinKind,
    parse_position,
)
from tests.rules.table import BLACK, WHITE, at, begin, new_match, play, say, white_on_turn


@pytest.mark.parametrize(
    ("variant", "side"), [(Variant.SPRINT, "24 23 22"), (Variant.SHORT, "24x2 13x5 8x3 6x5")]
)
def test_a_game_opens_from_the_starting_position(variant, side):
    assert begin(new_match(variant=variant)).game.position == parse_position(variant, side, side)


def test_nothing_is_rolled_until_both_players_are_ready():
    match = new_match().apply(Say(BLACK, Call.READY), at(0))
    assert (match.phase, match.actor, match.dice.rolled) == (Phase.READY, None, 0)


@pytest.mark.parametrize(("opening", "first"), [((5, 2), WHITE), ((2, 5), BLACK)])
def test_the_higher_die_moves_first_and_plays_both_numbers(opening, first):
    match = begin(new_match(opening))
    assert match.events == (Opened(first, opening),)
    assert (match.phase, match.actor, match.game.roll) == (Phase.MOVE, first, opening)


def test_tied_opening_dice_are_rolled_again():
    assert begin(new_match((4, 4), (6, 6), (1, 3))).events == (Opened(BLACK, Roll(1, 3)),)


def test_the_referee_can_start_the_next_game_which_has_its_own_opening_roll():
    won = say(white_on_turn("1", "6", then=[(2, 1), (3, 6)]), Call.ROLL)
    assert won.phase is Phase.READY
    match = won.apply(Ruling.NEXT_GAME, at(0))
    assert (match.game.number, match.events) == (2, (Opened(BLACK, Roll(3, 6)),))


def test_the_dice_roll_by_themselves_when_no_double_is_possible():
    match = play(white_on_turn(roll=(2, 1), then=[(4, 3)], cube=None))
    assert (match.phase, match.actor, match.game.roll) == (Phase.MOVE, BLACK, (4, 3))


def test_a_forced_move_plays_itself():
    match = say(white_on_turn("20", "4 3", then=[(6, 5)]), Call.ROLL)
    assert match.events == (Played(WHITE, Roll(6, 5), (Step(20, 6), Step(14, 5)), forced=True),)
    assert match.actor is BLACK


def test_a_roll_that_cannot_enter_passes_by_itself():
    before = white_on_turn("bar 10", "6x2", then=[(6, 6)])
    match = say(before, Call.ROLL)
    assert match.events == (Played(WHITE, Roll(6, 6), (), forced=True, on_bar=True),)
    assert (match.actor, match.game.seen_by(WHITE)) == (BLACK, before.game.position)


def test_a_forced_reply_can_end_the_game_within_the_same_action():
    match = play(white_on_turn("12 1", "20", roll=(2, 1), then=[(6, 6)] * 2, cube=None), "12/9")
    *turns, result = match.events
    assert [(turn.seat, turn.forced) for turn in turns] == [(WHITE, False), (BLACK, True)]
    assert result == GameResult(BLACK, Ending.BORNE_OFF, WinKind.SINGLE, 1)


@pytest.mark.parametrize(
    ("variant", "loser", "kind"),
    [
        (Variant.SPRINT, "6 5", WinKind.SINGLE),
        (Variant.SPRINT, "bar 5", WinKind.SINGLE),
        (Variant.SPRINT, "6 5 4", WinKind.MARS),
        (Variant.SPRINT, "18 5 4", WinKind.MARS),
        (Variant.SPRINT, "19 5 4", WinKind.KOKS),
        (Variant.SPRINT, "bar 5 4", WinKind.KOKS),
        (Variant.SHORT, "bar 6x13", WinKind.SINGLE),
        (Variant.SHORT, "18 6x14", WinKind.MARS),
        (Variant.SHORT, "19 6x14", WinKind.KOKS),
        (Variant.SHORT, "bar 6x14", WinKind.KOKS),
    ],
)
def test_the_losers_checkers_decide_between_win_mars_and_koks(variant, loser, kind):
    match = say(white_on_turn("1", loser, variant=variant), Call.ROLL)
    assert match.game.result == GameResult(WHITE, Ending.BORNE_OFF, kind, 1)
    assert match.score == BySeat(kind.value, 0)


@pytest.mark.parametrize("points", [3, 4])
def test_reaching_or_passing_the_length_wins_the_match(points):
    match = say(white_on_turn("1", "6 5 4", length=5, score=(points, 0)), Call.ROLL)
    assert match.result == MatchResult(WHITE, Ending.BORNE_OFF)
    assert (match.phase, match.actor) == (Phase.OVER, None)


def test_each_new_question_has_a_new_number_and_the_clock_asks_none():
    first = white_on_turn()
    second = say(first, Call.ROLL)
    assert first.decision < second.decision < play(second).decision
    assert second.apply(Ruling.START_CLOCK, at(0)).decision == second.decision


def test_printing_a_match_does_not_give_away_its_seed():
    assert "secret" not in repr(begin(Match.new(new_match().terms, "secret")))
