"""The coach's figures, order and words agree."""

import re
from dataclasses import replace
from itertools import islice

import pytest
from pydantic import TypeAdapter

from benchmarks.sentences import ONLY_WINNING, self_play
from bot.coach.reviews import ListedPlay
from bot.locales import Language, Translator
from bot.wording.advice import advice_text, chances_texts, difference_text
from bot.wording.markup import PLAIN
from engine.coach import advise
from engine.judges import judge_of
from engine.verdicts import Advice, CubeVerdict
from rules import BySeat, Cube, Seat, Situation, Step, Variant
from rules.differences import Difference
from rules.ids import parse_id
from tests.engine.test_engines import situation

ENGLISH, RUSSIAN = Translator(Language.ENGLISH), Translator(Language.RUSSIAN)


def start(variant=Variant.SHORT, **conditions):
    return Situation(variant, variant.rules.start, **conditions)


def rows(now, *plays, tr=ENGLISH):
    """Each play is its cost, and its chances of a win, a mars and a lost mars."""
    return chances_texts(tr, now, [ListedPlay("", *each) for each in plays])


def test_a_first_checker_borne_off_far_from_any_mars_is_not_said_to_save_one():
    now = parse_id("XGID=-CAADCB---A--b-adcb-------:0:0:1:63:0:0:0:1:0", Variant.LONG)
    for asked in (now, replace(now, length=0)):
        text = advice_text(RUSSIAN, PLAIN, asked, advise(asked))
        assert "марс" not in text and text.endswith("лучший ход выбрасывает 1 шашку.")


def test_a_stored_hint_loads_and_keeps_its_unchecked_claims_to_itself():
    stored = '[{"gain": "frees_head", "number": 0, "instead_of": 0}, {"gain": "saves_mars"}]'
    found = TypeAdapter(list[Difference]).validate_json(stored)
    assert len(found) == 2 and difference_text(ENGLISH, found, [Step(24, 1)]) == ""


@pytest.mark.parametrize("variant", list(Variant))
def test_where_only_winning_matters_each_chance_is_what_the_play_is_ranked_by(variant):
    for now, _ in islice(self_play(variant, ONLY_WINNING), 3, 12, 4):
        for each in judge_of(variant).rank(now)[:8]:
            assert each.win == pytest.approx((1 + each.equity) / 2, abs=1e-5)


@pytest.mark.parametrize(
    ("conditions", "shown"),
    [
        ({}, "wins 60%, mars 20%, mars risk 5%"),
        ({"length": 1}, "wins 60%"),
        ({"length": 3, "score": BySeat(2, 0), "crawford": True}, "wins 60%, mars risk 5%"),
        ({"length": 3, "score": BySeat(0, 2), "crawford": True}, "wins 60%, mars 20%"),
        ({"length": 3, "score": BySeat(1, 1), "cube": Cube(2, Seat.WHITE)}, "wins 60%"),
        ({"cube": Cube(), "jacoby": True}, "wins 60%"),
        ({"cube": Cube(2, Seat.BLACK), "jacoby": True}, "wins 60%, mars 20%, mars risk 5%"),
    ],
)
def test_a_mars_is_shown_only_for_a_side_that_it_counts_for(conditions, shown):
    assert rows(start(**conditions), (0, 0.6, 0.2, 0.05), (0.2, 0.55, 0.2, 0.15))[0] == shown


def test_a_stored_review_of_a_one_point_match_shows_no_rise_in_whatever_order_it_is_asked():
    best, second = (0, 0.52, 0.1, 0.1), (0.01, 0.54, 0.1, 0.1)
    assert rows(start(length=1), best, second) == ["wins 52%", "wins 52%"]
    assert rows(start(length=1), (0.2, 0.42, 0, 0), best) == ["wins 42%", "wins 52%"]


def test_a_best_play_with_fewer_wins_shows_what_makes_up_for_them():
    long, best = start(Variant.LONG), (0, 0.504, 0.1, 0.1)
    assert rows(long, best, (0.018, 0.51, 0.1, 0.13)) == [
        "wins 50%, mars 10%, mars risk 10%",
        "wins 51%, mars 10%, mars risk 13%",
    ]
    assert rows(long, best, (0.004, 0.506, 0.096, 0.104), tr=RUSSIAN) == [
        "победа 50,4%, марс 10,0%, риск марса 10,0%",
        "победа 50,6%, марс 9,6%, риск марса 10,4%",
    ]
    for now, cost, note in [
        (replace(long, cube=Cube()), 0.03, "but worse once the cube is counted"),
        (replace(long, cube=Cube()), 0.001, "the difference is slight"),
        (start(), 0.03, "but worse once a koks is counted"),
    ]:
        assert rows(now, best, (cost, 0.52, 0.1, 0.1))[1] == f"wins 52%, mars 10%, {note}"


def test_plays_that_all_lose_to_a_double_are_listed_by_their_chances():
    now = situation(Variant.LONG, "6x2 5x2 4 3 2 1", "4 3x2 2x2 1", 2, 1, cube=Cube())
    advice = advise(now, 5)
    wins = [each.win for each in advice.plays]
    assert [each.equity for each in advice.plays[:2]] == [-1, -1] and not advice.differences
    assert wins[0] == max(wins) > wins[-1]


@pytest.mark.parametrize(
    ("conditions", "verdict", "words"),
    [
        ({}, (0.7, 0.8, 0.7), r"double · wins 70%$"),
        ({}, (1.3, 2.1, 0.9), r"no double · wins 90%\nToo good"),
        ({}, (1.001, 1.9, 0.97), r"no double · wins 97%\nTo double is about as good"),
        ({}, (1, 2, 1), r" double · wins 100%$"),
        ({"doubled": True}, (0.9, 1.1, 0.66), r"pass · wins 34%\nThe chances of a mars"),
        ({"length": 2, "score": BySeat(0, 1)}, (-0.3, -0.2, 0.4), r"double · wins 40%\nThe score"),
    ],
)
def test_a_cube_verdict_that_its_figure_would_not_suggest_says_why(conditions, verdict, words):
    now, advice = start(cube=Cube(), **conditions), Advice(cube=CubeVerdict(*verdict))
    assert re.search(f"Best: ?{words}", advice_text(ENGLISH, PLAIN, now, advice))
