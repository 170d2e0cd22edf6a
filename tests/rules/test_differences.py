from random import Random

import pytest

from benchmarks.claims import Comparison, claims_in
from bot.locales import Language, Translator
from bot.wording.advice import difference_text
from rules import BySeat, Cube, LegalPlays, Roll, Situation, Variant, parse_position
from rules.differences import Difference, Gain, differences, shots
from rules.written_plays import best_attempts, parse_legs
from tests.rules.test_properties import random_turns

START = "24x2 13x5 8x3 6x5"


def told(variant, mine, theirs, dice, *written, **conditions):
    position, roll = parse_position(variant, mine, theirs), Roll(*dice)
    legal = LegalPlays(variant, position, roll)
    plays = (legal.whole(best_attempts(legal, roll, parse_legs(w))[0].steps) for w in written)
    now = Situation(variant, position, roll=roll, **conditions)
    return [*differences(now, *(play.result for play in plays))]


def test_the_usual_reasons_are_found():
    short, long = Variant.SHORT, Variant.LONG
    assert told(short, START, START, (3, 1), "8/5 6/5", "24/20") == [
        Difference(Gain.MAKES_POINT, 5),
        Difference(Gain.FEWER_SHOTS, 0, 32),
    ]
    assert told(Variant.SPRINT, "13 9 9", "18 2 1", (6, 5), "13/7/2", "13/8/2")[0].gain is Gain.HITS
    assert told(short, "11 10 2x2", "3 2", (2, 1), "11/8", "10/7") == []
    assert told(long, "24x10 20 19 18 17 8", "24x14 9", (2, 1), "24/22 8/7", "20/18 19/18") == [
        Difference(Gain.FREES_HEAD, 1, 0),
        Difference(Gain.KEEPS_BLOCK, 4, 2),
    ]
    assert told(long, "24 11 10 9 8 7 3", "24x15", (2, 1), "24/21", "24/22 7/6") == [
        Difference(Gain.KEEPS_BLOCK, 5, 4)
    ]


@pytest.mark.parametrize(
    ("theirs", "conditions", "threats"),
    [
        ("1", {}, 36),
        ("2 2 1 1", {}, 5),
        ("6 6 5 5", {}, 0),
        ("3x5 2x5", {}, 0),
        ("1", {"length": 1}, 0),
        ("1", {"length": 5, "score": BySeat(4, 0), "crawford": True}, 36),
        ("1", {"length": 5, "score": BySeat(0, 4), "crawford": True}, 0),
        ("1", {"cube": Cube(), "jacoby": True}, 0),
    ],
)
def test_a_mars_is_saved_only_where_it_threatens_and_counts(theirs, conditions, threats):
    found = told(Variant.LONG, "7 6x13 2", theirs, (2, 1), "7/6 2/off", "7/4", **conditions)
    saved, borne_off = Difference(Gain.SAVES_MARS, 0, threats), Difference(Gain.BEARS_OFF, 1, 0)
    assert found == [saved if threats else borne_off]


def test_a_point_is_named_only_where_it_takes_a_number_from_the_opponent():
    plays = "24x13 10 10", (2, 1), "10/8 10/9", "10/7"
    assert told(Variant.LONG, plays[0], "24x14 23", *plays[1:]) == [Difference(Gain.MAKES_POINT, 9)]
    assert told(Variant.LONG, "24x13 22 22", "24x15", (2, 1), "22/20 22/21", "22/19") == []


@pytest.mark.parametrize(("point", "count"), [(2, 11), (7, 17), (8, 6), (12, 2), (14, 0)])
def test_a_lone_checker_faces_the_shots_that_books_list(point, count):
    assert shots(Variant.SPRINT, parse_position(Variant.SPRINT, str(point), "24")) == count


@pytest.mark.parametrize("variant", list(Variant))
def test_every_claim_holds_as_it_is_worded_in_either_language(variant):
    random, seen = Random(1), set()
    turns = [turn[:2] for turn in random_turns(variant)]
    for position, roll in random.sample(turns, 70) if variant is Variant.SHORT else turns * 2:
        if len(plays := LegalPlays(variant, position, roll).plays) > 1:
            better, other = random.sample(plays, 2)
            now = Situation(variant, position, roll=roll)
            found = differences(now, better.result, other.result)
            claims, translated = (
                claims_in(difference_text(Translator(each), found, other.steps))
                for each in Language
            )
            assert claims == translated and len(claims) == len(found)
            for kind, numbers in claims:
                assert getattr(Comparison(now, better, other), kind)(*numbers), (kind, now)
                seen.add(kind)
            assert differences(now, better.result, better.result) == ()
    assert len(seen) >= 5
