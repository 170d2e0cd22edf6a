import re
import subprocess
import sys
from base64 import b64encode
from contextlib import suppress
from pathlib import Path
from random import Random

import pytest

from rules import AddPhrase, BySeat, Dice, NotationError, OutOfPlace, Seat, Variant
from rules.ids import format_gnu_id, format_xgid, parse_id
from rules.notation import ImpossibleConditions
from rules.rating import Rating
from rules.verification import Tampered, verify
from tests.rules.matches import exported, played
from tests.rules.table import at, begin, new_match

START = "XGID=-b----E-C---eE---c-e----B-:0:0:1:00:0:0:0:0:10"


def without_checks(text):
    return re.sub(r"(?m)^; \[Line Checks.*$", "", text)


def first_wrong_line(text):
    with pytest.raises(Tampered) as caught:
        verify(text)
    return caught.value.line


@pytest.mark.parametrize("variant", list(Variant))
def test_a_packed_match_unpacks_to_the_same_end_and_its_file_verifies(variant):
    for number in range(12):
        match, record = played(variant, number)
        assert (record.score, record.result) == (match.score, match.result)
        assert record.games[-1].end.position == match.game.position
        verified = verify(exported(variant, number, BySeat("Game 1", "1) Wins 2 points")))
        assert (verified.rolls, verified.score) == (match.dice.rolled, match.score)


def test_a_change_to_any_line_is_found_at_that_line():
    lines = exported(Variant.SPRINT, 5).split("\n")
    for index, line in enumerate(lines):
        if line and "Line Checks" not in line:
            edited = re.sub(r"\w(?=\W*$)", lambda last: "1" if last[0] != "1" else "2", line)
            for replacement in ([edited], []):
                text = "\n".join(lines[:index] + replacement + lines[index + 1 :])
                slack = 0 if replacement else 4
                assert abs(first_wrong_line(text) - (index + 1)) <= slack, line


@pytest.mark.parametrize(
    ("pattern", "forged", "cause"),
    [
        (r"(?<=\) )([1-6])[1-5]:", r"\g<1>6:", "the seed gives"),
        (r"(?<=: )(\d+)/\d+", r"\1/\1", "not a legal play"),
        (r"Doubles => 2", "Doubles => 4", "not allowed"),
        (r"Wins \d+", "Wins 77", "not won like that"),
        (r"seed-\d+", "seed-x", "hash"),
        (r"Player (.) wins", "Player 3 wins", "does not follow"),
    ],
)
def test_without_line_checks_dice_and_rules_still_catch_a_forgery(pattern, forged, cause):
    text = without_checks(exported(Variant.SHORT, 11))
    assert not verify(text).line_checks
    line = text.count("\n", 0, re.search(pattern, text).start()) + 1
    with pytest.raises(Tampered, match=f"line {line}: .*{cause}"):
        verify(re.sub(pattern, forged, text, count=1))


@pytest.mark.parametrize("number", [4, 11])
def test_the_standalone_check_in_the_docs_accepts_true_dice_and_no_others(tmp_path, number):
    page = (Path(__file__).parents[2] / "docs/record.md").read_text()
    script = re.search(r"```python\n(.*?)```", page, re.DOTALL)[1]
    assert len(script.splitlines()) <= 10

    def passes(text):
        (tmp_path / "m.mat").write_text(text)
        command = [sys.executable, "-I", "-c", script, tmp_path / "m.mat"]
        return subprocess.run(command, capture_output=True).returncode == 0

    text = exported(Variant.SHORT, number)
    assert passes(text)
    assert not passes(re.sub(r"(?<=  [2-9]\) )(?!11)\d\d:", "11:", text, count=1))
    assert not passes(text.replace('Phrase 1 "', 'Phrase 1 "x'))


def test_each_phrase_changes_the_dice_but_not_their_hash():
    def rolls(*phrases):
        return tuple(Dice("seed", n, BySeat(*phrases)).roll()[0] for n in range(9))

    assert (
        len({rolls("", ""), rolls("a", ""), rolls("", "a"), rolls("a", "a"), rolls("aa", "")}) == 5
    )
    assert Dice("seed", phrases=BySeat("a", "b")).commitment == Dice("seed").commitment


def test_a_phrase_is_added_once_and_only_before_the_first_roll():
    phrase = AddPhrase(Seat.WHITE, "luck")
    for match in (new_match().apply(phrase, at(0)), begin(new_match())):
        with pytest.raises(OutOfPlace):
            match.apply(phrase, at(0))


def test_ratings_follow_the_fibs_formula():
    assert Rating().after(Rating(), 1, won=True) == Rating(1510, 1)
    strong, weak = Rating(1700, 400), Rating(1500, 250)
    assert weak.chance_against(strong, 4) == pytest.approx(1 / (10**0.2 + 1))
    assert strong.after(weak, 4, won=True).value == pytest.approx(1703.0949, abs=1e-4)
    assert weak.after(strong, 4, won=True).value == pytest.approx(1512.2627, abs=1e-4)


def test_the_start_has_its_well_known_ids():
    start = parse_id(START)
    assert start.position == Variant.SHORT.rules.start == parse_id("4HPwATDgc/ABMA").position
    assert format_gnu_id(start).startswith("4HPwATDgc/ABMA:")


@pytest.mark.parametrize("variant", list(Variant))
def test_any_situation_reads_back_from_its_ids(variant):
    for game in played(variant, 11)[1].games:
        for entry in game.entries[:-1]:
            assert parse_id(format_xgid(entry.after), variant) == entry.after
            assert parse_id(format_gnu_id(entry.after), variant) == entry.after


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (START[:-20], "whole XGID"),
        (START.replace("-b-", "-c-"), "not 16"),
        (START.replace(":00:", ":70:"), "dice"),
        (START.replace("0:0:0:0:10", "5:0:0:5:10"), "over"),
        (START.replace("=-", "=A"), "opponent's bar"),
        ("//////////////", "too many"),
    ],
)
def test_an_impossible_id_names_its_fault(text, cause):
    with pytest.raises(NotationError, match=cause):
        parse_id(text)


def test_every_id_that_is_printed_is_read_back():
    random, read = Random(1), 0
    scores = (b64encode(random.randbytes(9)).decode()[8:] for _ in range(200))
    for match_id in ["cAkAAAAAAAAa", *(f"cAkAAAAA{each}" for each in scores)]:
        with suppress(ImpossibleConditions):
            situation = parse_id(f"4HPwATDgc/ABMA:{match_id}")
            read += 1
            try:
                again = parse_id(xgid := format_xgid(situation)), parse_id(format_gnu_id(situation))
            except NotationError as error:
                raise AssertionError(match_id) from error
            assert [*map(format_xgid, again)] == [xgid, xgid]
    assert read > 50
    with pytest.raises(NotationError, match="a score stops"):
        parse_id(START.replace("0:0:0:0:10", "32768:0:0:0:10"))
