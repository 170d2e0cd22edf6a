import re
from dataclasses import replace
from pathlib import Path

import pytest

from rules import BySeat, Call, Cube, Played, Seat, Variant
from rules.mat_reader import is_mat, read_match
from rules.recorded_match import BadMatchFile, Fault
from tests.rules.matches import exported, played

NAMES = BySeat("Аня", "Game 1")
MATCH = """ 3 point match

 Game 1
 One : 0                        Two : 0
  1) 31: 8/5 6/5                 66: 24/18(2) 13/7(2)
  2) 43: 24/21 13/9              52: 6/4* 13/8
  3) 21: Bar/23 24/23             Doubles => 2
  4)  Takes                      41: 8/4 6/5
"""


SAMPLES = Path(__file__).with_name("samples")
MONEY = MATCH.replace("3 point", "0 point")
MARS = """; [Variation "HyperGammon (3)"]
 0 point match

 Game 1
 One : 0                        Two : 0
  1) 66: 24/12 23/17 22/16       32: 22/17
  2) 66: 17/5 16/4               21: 17/14
  3) 66: 12/0 5/0 4/0
"""
NEXT_GAME = "\n Game 2\n One : {}     Two : 0\n  1) 21: 24/21\n"


def sample(name):
    return (SAMPLES / name).read_text()


def outline(entries):
    """What a review depends on. The dice of a roll, and the steps of a play, have no order."""
    return [
        (
            replace(each.before, roll=None),
            sorted(each.event.roll) if isinstance(each.event, Played) else each.event.call,
            each.event.seat,
            each.after.position,
        )
        for each in entries
    ]


@pytest.mark.parametrize("variant", list(Variant))
def test_our_own_files_read_back_whether_or_not_they_name_their_game(variant):
    for number in range(2, 11, 2):
        text, record = exported(variant, number, NAMES), played(variant, number)[1]
        file = read_match(text if number % 4 else re.sub(r"; \[Variation.*", "", text))
        games = [game.entries for game in record.games if game.entries]
        assert file.variant is variant and [*map(outline, file.games)] == [*map(outline, games)]


def test_the_short_forms_of_other_programs_and_an_unfinished_game_are_read():
    file = read_match(MATCH)
    [game] = file.games
    assert (file.length, file.names, len(game)) == (3, BySeat("One", "Two"), 8)
    assert game[6].event.call is Call.TAKE and game[7].before.stake == 2


@pytest.mark.parametrize(
    ("old", "new", "fault", "line"),
    [
        ("24/21 13/9", "24/21 13/8", Fault.ILLEGAL_PLAY, 6),
        ("24/21 13/9", "24/21", Fault.ILLEGAL_PLAY, 6),
        ("24/21 13/9", "", Fault.ILLEGAL_PLAY, 6),
        ("43:", "73:", Fault.UNREADABLE, 6),
        ("24/21", "24/x", Fault.UNREADABLE, 6),
        ("52: 6/4* 13/8", "", Fault.OUT_OF_TURN, 7),
        (" Takes", " Beavers => 4", Fault.ILLEGAL_DOUBLE, 8),
        ("41: 8/4 6/5", "Doubles => 4", Fault.ILLEGAL_DOUBLE, 8),
        ("One : 0", "One : 3", Fault.WRONG_SCORE, 4),
        ("24/21 13/9", "Illegal play (3;0;Wins;Two;12:)", Fault.ILLEGAL_PLAY, 6),
        (" 3 point", "99 point", Fault.TOO_LONG, 1),
        (" 3 point", '; [Variation "NackGammon"]\n3 point', Fault.OTHER_GAME, 1),
        ("point match", "apples", Fault.NO_MATCH, 0),
    ],
)
def test_a_bad_file_names_its_line_and_its_fault(old, new, fault, line):
    with pytest.raises(BadMatchFile) as caught:
        read_match(MATCH.replace(old, new))
    assert (caught.value.fault, caught.value.line) == (fault, line)


@pytest.mark.parametrize(
    ("name", "turns"),
    [("bare.txt", 8), ("organiser.txt", 4), ("renumber.txt", 5), ("resumed.mat", 4)],
)
def test_the_files_of_sites_are_read_whole(name, turns):
    file = read_match(sample(name))
    assert is_mat(sample(name)) and [*map(len, file.games)] == [turns] and file.stopped is None


def test_a_resumed_match_begins_with_its_crawford_game_unless_that_is_doubled():
    [game] = read_match(text := sample("resumed.mat")).games
    assert game[0].before.score == BySeat(4, 2) and not any(e.before.crawford for e in game)
    assert [each.before.cube for each in game] == [Cube()] * 3 + [Cube(2, Seat.WHITE)]
    [[first]] = read_match(text.partition("Doubles")[0]).games
    assert first.before.crawford and first.before.cube is None
    later = read_match(f"5 point match\nGame 1\nAnna : 3 Boris : 2\n1) 21: 13/10{text[14:]}")
    assert later.stopped.fault is Fault.ILLEGAL_DOUBLE


def test_the_games_before_a_fault_are_kept_and_a_match_with_no_moves_is_called_that():
    file = read_match(sample("badturn.mat"))
    assert [*map(len, file.games)] == [6]
    assert (file.stopped.fault, file.stopped.line) == (Fault.ILLEGAL_PLAY, 14)
    two = read_match(MATCH + MATCH)
    assert (len(two.games), two.stopped.fault, two.stopped.line) == (1, Fault.SECOND_MATCH, 9)
    with pytest.raises(BadMatchFile) as caught:
        read_match(sample("noplay.txt"))
    assert caught.value.fault is Fault.NO_MOVES


@pytest.mark.parametrize(
    ("old", "new"),
    [
        (" +", " "),
        (" {2,}", "\t"),
        (" ", "\xa0"),
        ("(?m)^", " " * 12),
        ("(?m)^ +| +$", ""),
        ("\n", "\n\n"),
        (r"(\d)\) ", r"\1. "),
        ("Takes", "accepts"),
        ("=>", "==>"),
        ("Drops", "Passes"),
        ("Wins 1 point", "Resigned Game"),
        ("One :", "One,1859:"),
        (r"\A", "+---+\n| Final, 18:30 |\n+---+\n"),
        (r"\Z", "\nSent from my phone at 18:30"),
        ("      Wins 2", "  5) 00:        Wins 2"),
        ("      Wins 2", "  5) 66: ???    Wins 2"),
    ],
)
def test_a_match_is_the_same_however_it_is_laid_out(old, new):
    text = (
        f"{MATCH}      Wins 2 points\n Game 2\n One : 0                        Two : 2\n"
        "  1)                             21: 24/21\n      Wins 1 point\n"
        " Game 3\n One : 1                        Two : 2\n"
        "  1) 21: 24/21                    Doubles => 2\n  2)  Drops       Wins 1 point\n"
    ).replace(" 3 point", " 7 point")
    other = re.sub(old, new, text).replace("(2. ", "(2) ")
    assert other != text and read_match(other) == read_match(text)
    assert [game[0].event.seat for game in read_match(text).games] == [*Seat, Seat.WHITE]


def test_a_text_that_only_speaks_of_a_match_is_none():
    assert not is_mat("Title;Date\n5 point match;1.12.2027\nGame 1;2.12.2027")


@pytest.mark.parametrize(
    ("text", "jacoby", "assumed"),
    [
        (MATCH, False, False),
        (f'; [Jacoby "On"]\n{MATCH}', False, False),
        (f'; [Jacoby "On"]\n{MONEY}', True, False),
        (f'; [Jacoby "Off"]\n{MONEY}', False, False),
        (MONEY, True, True),
        (f'; [CubeLimit "1"]\n{MARS}', False, False),
        (MARS + "      Wins 1 point", True, False),
        (MARS + "      Wins 3 points", False, True),
        (MARS + "      Wins 3 points" + NEXT_GAME.format(1), True, False),
        (MARS + "      Wins 3 points" + NEXT_GAME.format(3), False, False),
    ],
)
def test_the_jacoby_rule_is_as_the_file_says_or_proves_or_else_is_marked_as_assumed(
    text, jacoby, assumed
):
    file = read_match(text)
    situations = [s for game in file.games for e in game for s in (e.before, e.after)]
    assert ({each.jacoby for each in situations}, file.jacoby_assumed) == ({jacoby}, assumed)
    assert file.stopped is None


def test_a_beaver_is_a_take_that_leaves_the_cube_twice_as_high():
    file = read_match(MONEY.replace(" Takes", " Beavers => 4"))
    take, play = file.games[0][-2:]
    assert file.beavers and take.event.call is Call.TAKE and play.before.cube == Cube(4, Seat.WHITE)
