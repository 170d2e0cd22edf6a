"""The reader of `.sgf`, on files that GNU Backgammon writes."""

import pytest

from rules import BySeat, Call, Cube, Seat, Variant
from rules.mat_reader import read_match
from rules.notation import parse_position
from rules.recorded_match import BadMatchFile, Fault
from rules.sgf_reader import is_sgf, read_sgf, without_analysis
from tests.rules.test_gnubg import gnubg, self_play
from tests.rules.test_mat_reader import outline

GAME = """(;FF[4]GM[6]MI[length:3][game:0][ws:0][bs:0]PW[One]PB[Two]RU[Crawford]
;W[31hefe]C[Not ;B[double\\] (yet)]
;B[42qusu])
"""


def saved(name):
    return f"save match {name}.sgf", f"export match mat {name}.mat"


@pytest.fixture(scope="module")
def written(tmp_path_factory):
    folder = tmp_path_factory.mktemp("gnubg")
    by_hand = [
        *("set player 0 human", "set player 1 human", "set rng manual", "set automatic roll off"),
        *("set automatic game off", "set variation standard", "set jacoby off", "set beavers 3"),
        *("set player 0 name Ан]я", "new session", "3 1", "8/5 6/5"),
        *("double", "redouble", "redouble", "take", "roll", "4 2", "8/4 6/4"),
        *("roll", "6 1", "resign gammon", "accept", *saved("raccoon")),
        *("new match 5", "1 2", "set board simple 1 2 0 0 0 0 3" + " 0" * 16 + " -1 -4 0"),
        *("set cube value 2", "set cube owner 0", "set dice 6 5", "bar/14"),
        *("double", "drop", "save match position.sgf"),
        *(
            "set variation 3-chequer-hypergammon",
            "set jacoby on",
            "new session",
            "1 2",
            "24/22 23/22",
        ),
        *("roll", "6 6", "24/12 23/17 22/16", "roll", "3 2", "22/17", "roll", "6 6", "17/5 16/4"),
        *("roll", "2 1", "17/14", "roll", "6 6", "12/off 5/off 4/off"),
        *("new game", "2 1", "24/21", *saved("sprint")),
        *("set variation nackgammon", "new match 3", "5 2", "24/22 13/8", "save match nack.sgf"),
    ]
    gnubg(
        folder,
        *(f"set analysis {each} evaluation plies 0" for each in ("chequerplay", "cubedecision")),
        *self_play(2, 1),
        *("analyse match", *saved("analysed")),
        *("set automatic game off", "set jacoby on", "set beavers 0", "set seed 2", "new session"),
        *saved("money"),
        *by_hand,
    )
    return lambda name: (folder / name).read_text()


@pytest.mark.parametrize(
    ("name", "variant", "length"),
    [
        ("analysed", Variant.SHORT, 2),
        ("money", Variant.SHORT, 0),
        ("sprint", Variant.SPRINT, 0),
    ],
)
def test_a_match_reads_the_same_as_its_mat_file(written, name, variant, length):
    text = written(f"{name}.sgf")
    ours, mat = read_sgf(text), read_match(written(f"{name}.mat"))
    assert is_sgf(text) and (ours.variant, ours.length, ours.stopped) == (variant, length, None)
    assert sum(map(len, ours.games)) == text.count(";W[") + text.count(";B[") > 0
    assert ours.names == mat.names and [*map(outline, ours.games)] == [*map(outline, mat.games)]
    assert ours.games[0][0].before.jacoby == (not length) and not ours.jacoby_assumed


def test_gnubgs_mat_file_of_a_mars_under_the_jacoby_rule_proves_that_rule(written):
    file = read_match(text := written("sprint.mat"))
    assert "Wins 3 points" in text and file.games[0][0].before.jacoby and not file.jacoby_assumed


def test_without_its_analysis_a_file_is_the_same_match_on_the_same_lines(written):
    short = without_analysis(text := written("analysed.sgf"))
    assert len(short) < len(text) / 10 and short.count("\n") == text.count("\n")
    assert read_sgf(short) == read_sgf(text) and "[double]" in short


def test_a_raccoon_and_a_resignation_are_read_from_either_file(written):
    for file in (read_sgf(written("raccoon.sgf")), read_match(written("raccoon.mat"))):
        [[_, double, take, play]] = file.games
        assert (double.event.call, take.event.call) == (Call.DOUBLE, Call.TAKE)
        assert play.before.cube == Cube(8, Seat.WHITE) and file.names.white == "Ан]я"
        assert file.beavers and file.stopped is None
    assert not read_sgf(written("raccoon.sgf")).games[0][0].before.jacoby


def test_a_game_is_followed_from_a_position_that_was_set_up(written):
    [[play, double, drop]] = read_sgf(written("position.sgf")).games
    assert play.before.position == parse_position(Variant.SHORT, "bar 6x3 1x2", "2 1x4")
    assert (play.event.seat, play.before.cube) == (Seat.BLACK, Cube(2, Seat.WHITE))
    assert (double.event.stake, drop.event.call) == (4, Call.PASS)
    with pytest.raises(BadMatchFile) as caught:
        read_sgf(written("nack.sgf"))
    assert caught.value.fault is Fault.OTHER_GAME


def test_comments_and_other_branches_are_no_moves():
    file = read_sgf(GAME.replace(";B[42qusu]", "(;B[42qusu])(;B[double];W[take])"))
    assert file == read_sgf(GAME) and (file.names, len(file.games[0])) == (BySeat("One", "Two"), 2)


@pytest.mark.parametrize(
    ("old", "new", "fault", "line"),
    [
        ("42qusu", "42qust", Fault.ILLEGAL_PLAY, 6),
        ("42qusu])\n", "42qus", Fault.UNREADABLE, 6),
        ("B[42qusu]", "W[42hdfd]", Fault.OUT_OF_TURN, 6),
        ("B[42qusu]", "AB[a]", Fault.WRONG_POSITION, 6),
        ("B[42qusu]", "CV[3]", Fault.WRONG_POSITION, 6),
        ("GM[6]", "GM[1]", Fault.OTHER_GAME, 4),
        ("ws:0", "ws:3", Fault.WRONG_SCORE, 4),
        ("Two", "Three", Fault.SECOND_MATCH, 4),
    ],
)
def test_a_fault_is_named_by_its_line_and_the_games_before_it_are_kept(old, new, fault, line):
    file = read_sgf(GAME + GAME.replace(old, new))
    assert (len(file.games), file.stopped.fault, file.stopped.line) == (1, fault, line)
