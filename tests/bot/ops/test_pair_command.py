import json
import subprocess
from pathlib import Path

import pytest

from tests.command import NARDY

THREE = {"system": "swiss", "players": ["a", "b", "c"], "rounds": [[["a", "b"], ["c", None]]]}


def pair(lines, *options):
    text = "\n".join(each if isinstance(each, str) else json.dumps(each) for each in lines)
    return subprocess.run([NARDY, "pair", *options], input=text, capture_output=True, text=True)


def test_it_answers_each_line_and_goes_on_after_a_bad_one():
    bad = {
        "Invalid JSON": "nonsense",
        "d is not among": THREE | {"withdrawn": ["d"]},
        "a occurs twice": THREE | {"rounds": [[["a", "b"], ["a", "c"]]]},
        "expected [winner, loser]": THREE | {"rounds": [[[None, "a"]]]},
        "not both": THREE | {"losses": 2, "length": 3},
        "losses": THREE | {"losses": 0},
        "at most 256": THREE | {"players": [*map(str, range(257))]},
    }
    done = pair([*bad.values(), "", THREE | {"losses": 3, "seed": 7}], "--json")
    *errors, answer = map(json.loads, done.stdout.splitlines())
    assert all(cause in each["error"] for cause, each in zip(bad, errors, strict=True))
    assert (done.returncode, done.stderr, answer["pairs"]) == (1, "", [["a", "c"], ["b", None]])
    assert answer["standings"][0].items() >= {"player": "a", "place": 1, "wins": 1}.items()


@pytest.mark.parametrize(("rounds", "expected"), [(2, "b  bye"), (1, "is over")])
def test_without_json_it_prints_a_table(rounds, expected):
    done = pair([THREE | {"length": rounds}])
    assert done.returncode == 0 and expected in done.stdout and "Buchholz" in done.stdout


def test_the_cases_of_byes_buchholz_and_a_leaver():
    cases = Path(__file__).parents[1] / "tournaments" / "cases"
    lines = [(cases / f"pair-{name}.json").read_text() for name in ("bye", "buchholz", "leaver")]
    printed = pair(lines, "--json").stdout
    bye, buchholz, leaver = map(json.loads, printed.splitlines())
    assert bye["pairs"][-1] in (["b", None], ["c", None])
    best = [(each["player"], each["place"], each["buchholz"]) for each in buchholz["standings"][:3]]
    assert best == [("a", 1, 9), ("d", 2, 8), ("e", 3, 7)] and '"buchholz": 9,' in printed
    assert [(each["player"], each["place"]) for each in leaver["standings"]] == [
        *zip("abcdef", range(1, 7), strict=True)
    ]
