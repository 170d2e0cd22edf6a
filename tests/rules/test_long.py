import pytest

from rules import (
    Call,
    Hindrance,
    LegalPlays,
    NotationError,
    Roll,
    Step,
    Tempo,
    Variant,
    WinKind,
    parse_position,
)
from rules.plays import Obstacle
from tests.rules.table import WHITE, play, say, seconds, white_on_turn

LONG = Variant.LONG
WALL = "11 5x6 4x2 3x2 2x2 1x2"


def legal(mine, theirs, *dice, variant=LONG):
    return LegalPlays(variant, parse_position(variant, mine, theirs), Roll(*dice))


@pytest.mark.parametrize(
    ("mine", "theirs", "dice", "rules"),
    [
        ("24x15", "24x15", (6, 5), [Hindrance.HEAD]),
        ("24 20 15", "24x15", (6, 5), []),
        ("24x15", "24x13 7 6", (6, 5), []),
        (WALL, "24x15", (5, 5), [Hindrance.BLOCK]),
        (WALL, "24x14 12", (5, 5), []),
        ("24", "24x14 1", (6, 5), [Hindrance.LARGER_DIE]),
        ("24 10", "24x13 17 1", (6, 5), [Hindrance.WHOLE_ROLL]),
        ("3", "6x15", (6, 5), []),
    ],
)
def test_a_rule_is_named_only_when_it_takes_a_result_away(mine, theirs, dice, rules):
    assert list(legal(mine, theirs, *dice).hindrances) == rules


def test_short_nardy_names_the_larger_die_too():
    plays = legal("24", "12x2", 6, 5, variant=Variant.SHORT)
    assert plays.hindrances == (Hindrance.LARGER_DIE,)


def test_the_head_closes_after_the_step_that_leaves_it():
    plays = legal("24x14 20", "24x15", 6, 5)
    assert plays.hindrances_after([]) == ()
    assert plays.hindrances_after([Step(24, 6)]) == (Hindrance.HEAD,)


def test_a_forced_play_carries_its_reason():
    match = say(white_on_turn(WALL, "24x15", then=[(5, 5)], variant=LONG), Call.ROLL)
    assert (match.events[0].steps, match.events[0].hindrances) == ((), (Hindrance.BLOCK,))


@pytest.mark.parametrize(("loser", "kind"), [("24x15", WinKind.MARS), ("6x14", WinKind.SINGLE)])
def test_there_is_mars_but_no_koks(loser, kind):
    match = play(white_on_turn("1", loser, roll=(2, 1), variant=LONG))
    assert (match.game.result.winner, match.game.result.kind) == (WHITE, kind)


def test_the_most_that_can_be_resigned_is_a_mars():
    match = white_on_turn("24x15", "24x15", variant=LONG)
    assert match.game.resignations(WHITE) == [WinKind.SINGLE, WinKind.MARS]


@pytest.mark.parametrize(("mine", "cause"), [("bar", "no bar"), ("12", "both sides")])
def test_impossible_positions_are_refused(mine, cause):
    with pytest.raises(NotationError, match=cause):
        parse_position(LONG, mine, "24x15")


@pytest.mark.parametrize(
    ("tempo", "bank", "delay"),
    [(Tempo.BLITZ, 150, 10), (Tempo.TOURNAMENT, 600, 10), (Tempo.RELAXED, 0, 3 * 86_400)],
)
def test_the_clocks_of_a_five_point_match(tempo, bank, delay):
    control = tempo.control(5)
    assert (control.bank, control.delay) == (seconds(bank), seconds(delay))
    assert control.timed is (tempo is not Tempo.RELAXED)


@pytest.mark.parametrize(
    ("variant", "mine", "theirs", "dice", "steps", "source", "obstacle"),
    [
        (LONG, "24x14 20", "24x15", (2, 1), [Step(24, 2)], 24, Hindrance.HEAD),
        (LONG, "24x14 14", "24x15", (2, 2), [], 14, Obstacle.CLOSED),
        (LONG, "13 1x14", "24x15", (4, 2), [], 1, Obstacle.NOT_HOME),
        (LONG, "6 1x14", "24x15", (4, 2), [], 1, Obstacle.NOT_REARMOST),
        (Variant.SHORT, "bar 13x14", "6x15", (2, 1), [], 13, Obstacle.BAR_FIRST),
        (LONG, "24x14 20", "24x15", (2, 1), [], 20, None),
        (LONG, "24x14 20", "24x15", (2, 1), [], 7, None),
    ],
)
def test_what_stops_a_checker(variant, mine, theirs, dice, steps, source, obstacle):
    assert legal(mine, theirs, *dice, variant=variant).obstacle(steps, source) is obstacle
