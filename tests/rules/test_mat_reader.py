import re
from dataclasses import replace

import pytest

from rules import BySeat, Call, Played, Variant
from rules.mat_reader import BadMatchFile, Fault, read_match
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
        (" 3 point", "99 point", Fault.TOO_LONG, 1),
        (" 3 point", '; [Variation "NackGammon"]\n3 point', Fault.OTHER_GAME, 1),
        ("point match", "apples", Fault.NO_MATCH, 0),
    ],
)
def test_a_bad_file_names_its_line_and_its_fault(old, new, fault, line):
    with pytest.raises(BadMatchFile) as caught:
        read_match(MATCH.replace(old, new))
    assert (caught.value.fault, caught.value.line) == (fault, line)
