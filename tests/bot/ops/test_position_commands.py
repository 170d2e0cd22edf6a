import io
import json
from contextlib import redirect_stdout
from unittest.mock import patch

import pytest

from bot.ops.position_commands import moves

ANSWER = {
    "plays": [
        {"play": "20/14*/9", "mine": "9", "theirs": "bar 2"},
        {"play": "20/9", "mine": "9", "theirs": "11 2"},
    ]
}


def line(**changes):
    question = {"game": "sprint", "mine": "20", "theirs": "11 2", "dice": [6, 5]} | changes
    return json.dumps(question).encode() + b"\n"


FORCED_PASS = line(game="short", mine="bar 6x14", theirs="6x2 5x2")


def run(data, *, as_json=True):
    with (
        patch("sys.stdin", io.TextIOWrapper(io.BytesIO(data))),
        redirect_stdout(io.StringIO()) as out,
    ):
        status = moves(as_json=as_json)
    lines = out.getvalue().splitlines()
    return status, [json.loads(text) for text in lines] if as_json else lines


def test_a_good_line_lists_each_play_with_its_result():
    assert run(line()) == (0, [ANSWER])


def test_a_forced_pass_is_an_empty_list_and_no_error():
    assert run(FORCED_PASS) == (0, [{"plays": []}])


def test_other_keys_are_ignored():
    assert run(line(why="a hit on the way", results=[])) == (0, [ANSWER])


def test_no_input_gives_no_output():
    assert run(b"") == (0, [])


@pytest.mark.parametrize(
    "data",
    [
        pytest.param(b"\xef\xbb\xbf" + line() * 2, id="byte order mark"),
        pytest.param(line().replace(b"\n", b"\r\n") * 2, id="CRLF"),
        pytest.param(b"\n" + line() + b" \r\n" + line(), id="blank lines"),
        pytest.param(line() + line().rstrip(), id="no final newline"),
    ],
)
def test_files_from_any_editor_are_read(data):
    assert run(data) == (0, [ANSWER, ANSWER])


@pytest.mark.parametrize(
    ("bad", "cause"),
    [
        pytest.param(b"24/18\n", "line:", id="not JSON"),
        pytest.param(line()[:30] + b"\n", "line:", id="cut short"),
        pytest.param(b"[6, 5]\n", "line:", id="not an object"),
        pytest.param(b'{"mine": "\xe1\xe0\xf0"}\n', "line:", id="not UTF-8"),
        pytest.param(b"[" * 5000 + b"\n", "line:", id="nested too deep"),
        pytest.param(b'{"game": "short"}\n', "dice:", id="missing keys"),
        pytest.param(line(game="chess"), "game:", id="unknown game"),
        pytest.param(line(mine=[20]), "mine:", id="side as a list"),
        pytest.param(line(theirs=None), "theirs:", id="side as null"),
        pytest.param(line(dice=[0, 1]), "dice:", id="die of 0"),
        pytest.param(line(dice=[7, 1]), "dice:", id="die of 7"),
        pytest.param(line(dice=[6]), "dice:", id="one die"),
        pytest.param(line(dice=[6, 5, 4]), "dice:", id="three dice"),
        pytest.param(line(dice=["6", "5"]), "dice:", id="dice as text"),
        pytest.param(line(dice=[True, 2]), "dice:", id="die as a boolean"),
        pytest.param(line(dice=[1.5, 2]), "dice:", id="die as a fraction"),
        pytest.param(line(mine="бар"), "cannot read 'бар'", id="unreadable point"),
        pytest.param(line(mine="25"), "no point 25", id="point off the board"),
        pytest.param(line(mine="20x4"), "not 4", id="too many checkers"),
        pytest.param(line(mine="14"), "both sides", id="shared point"),
        pytest.param(line(mine=""), "game is over", id="already won"),
        pytest.param(line(theirs=""), "game is over", id="already lost"),
    ],
)
def test_a_bad_line_gets_an_error_and_the_rest_go_on(bad, cause):
    status, (before, error, after) = run(line() + bad + line())
    assert (status, before, after) == (1, ANSWER, ANSWER)
    assert list(error) == ["error"]
    assert cause in error["error"]


def test_without_json_the_answers_are_plain_text():
    status, lines = run(line() + FORCED_PASS + line(mine="14"), as_json=False)
    assert status == 1
    assert lines == ["20/14*/9, 20/9", "no legal play", "error: both sides stand on my point 14"]
