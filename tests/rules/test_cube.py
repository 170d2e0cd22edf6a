import pytest

from rules import BySeat, Call, Called, Cube, Ending, GameResult, Phase, ResignGame, WinKind
from tests.rules.table import BLACK, WHITE, at, begin, new_match, play, say, white_on_turn


def doubled(match):
    return say(match, Call.DOUBLE)


def asked_to_double(**setup):
    """Whether Black gets the choice once White has moved."""
    return play(white_on_turn(roll=(2, 1), **setup)).phase is Phase.ROLL


def test_a_double_asks_the_opponent():
    match = doubled(white_on_turn())
    assert (match.phase, match.actor, match.game.stake) == (Phase.TAKE, BLACK, 1)
    assert match.events == (Called(WHITE, Call.DOUBLE, 2),)


def test_the_taker_owns_the_cube_and_the_doubler_rolls():
    match = say(doubled(white_on_turn()), Call.TAKE)
    assert match.game.cube == Cube(2, BLACK)
    assert (match.phase, match.actor) == (Phase.MOVE, WHITE)


def test_a_pass_loses_the_value_before_the_double():
    match = say(doubled(white_on_turn(cube=Cube(2, WHITE))), Call.PASS)
    assert match.game.result == GameResult(WHITE, Ending.PASSED, WinKind.SINGLE, 2)
    assert match.score == BySeat(2, 0)


@pytest.mark.parametrize(
    ("cube", "asked"), [(Cube(), True), (Cube(2, BLACK), True), (Cube(2, WHITE), False)]
)
def test_only_a_centred_cube_or_ones_own_may_be_turned(cube, asked):
    assert asked_to_double(cube=cube) is asked


def test_the_cube_stops_at_64():
    assert asked_to_double(cube=Cube(32, BLACK), length=200)
    assert not asked_to_double(cube=Cube(64, BLACK), length=200)


def test_a_cube_that_already_wins_its_holder_the_match_is_dead():
    assert asked_to_double(cube=Cube(2, BLACK), length=5, score=(3, 2))
    assert not asked_to_double(cube=Cube(2, BLACK), length=5, score=(2, 3))


def test_the_cube_multiplies_a_mars_and_returns_to_the_centre():
    match = say(white_on_turn("1", "6 5 4", cube=Cube(4, WHITE), length=11), Call.ROLL)
    assert match.score == BySeat(8, 0)
    assert begin(match).game.cube == Cube(1, None)


@pytest.mark.parametrize("terms", [{"length": 1}, {"cube": False, "score": (4, 0)}])
def test_one_point_and_cubeless_matches_have_neither_cube_nor_crawford_game(terms):
    game = begin(new_match(**terms)).game
    assert (game.cube, game.crawford) == (None, False)


def crawford_game():
    """White has just reached 6 of 7."""
    return begin(say(doubled(white_on_turn(length=7, score=(5, 0))), Call.PASS))


def after_black_wins(match):
    return begin(match.apply(ResignGame(WHITE, WinKind.KOKS), at(0)))


def test_the_game_after_a_player_first_needs_one_point_has_no_cube():
    match = crawford_game()
    assert (match.game.crawford, match.game.cube) == (True, None)
    assert (play(match).phase, play(match).actor) == (Phase.MOVE, BLACK)


def test_after_the_crawford_game_the_trailer_may_double_and_the_leader_may_not():
    match = after_black_wins(crawford_game())
    assert (match.game.crawford, match.game.cube) == (False, Cube())
    trailer = play(match)
    assert (trailer.phase, trailer.actor) == (Phase.ROLL, BLACK)
    leader = play(say(trailer, Call.ROLL))
    assert (leader.phase, leader.actor) == (Phase.MOVE, WHITE)


def test_there_is_no_second_crawford_game_when_the_trailer_draws_level():
    match = after_black_wins(after_black_wins(crawford_game()))
    assert (match.score, match.game.crawford) == (BySeat(6, 6), False)
