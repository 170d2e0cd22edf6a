from random import Random

import pytest

from rules import LegalPlays, Roll, Variant, format_play, parse_position
from rules.notation import NotationError
from rules.written_plays import best_attempts, parse_legs


@pytest.mark.parametrize(
    "text", ["13/9 6/3", "13-9 6-3", "13→9, 6→3", " 13 / 9  6 – 3.", "13->9;6\\3", "13/9* 6/3"]
)
def test_the_usual_ways_to_write_a_play_are_read_alike(text):
    assert parse_legs(text) == ((13, 9), (6, 3))


def test_stops_repeats_the_bar_and_bearing_off():
    assert parse_legs("Bar/22*/18 6/off (2)") == ((25, 22), (22, 18), (6, 0), (6, 0))


@pytest.mark.parametrize("text", ["", "13", "13/9 please", "5:3", "13/9(5)", "2026-12-26"])
def test_other_text_is_no_play(text):
    with pytest.raises(NotationError):
        parse_legs(text)


@pytest.mark.parametrize("variant", list(Variant))
def test_every_legal_play_is_found_from_its_notation(variant):
    random, position = Random(3), variant.rules.start
    for _ in range(120):
        roll = Roll(random.randint(1, 6), random.randint(1, 6))
        legal = LegalPlays(variant, position, roll)
        for play in random.sample(legal.plays, min(4, len(legal.plays))):
            [found] = best_attempts(legal, roll, parse_legs(format_play(play.steps)))
            assert not found.legs and legal.whole(found.steps).result == play.result
        result = random.choice(legal.plays).result if legal.plays else position
        position = result.flipped() if result.mine else variant.rules.start


def test_a_move_that_hits_on_either_way_has_two_readings():
    legal = LegalPlays(Variant.SPRINT, parse_position(Variant.SPRINT, "24 8", "7 5"), Roll(6, 4))
    assert len(best_attempts(legal, Roll(6, 4), parse_legs("24/14"))) == 2
