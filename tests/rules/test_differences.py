from itertools import product
from random import Random

import pytest

from rules import LegalPlays, Roll, Variant, parse_position
from rules.differences import Difference, Gain, differences, shots
from rules.position import HEAD, HOME, OFF
from rules.written_plays import best_attempts, parse_legs
from tests.rules.test_properties import random_turns

START = "24x2 13x5 8x3 6x5"


def told(variant, mine, theirs, dice, *written):
    position, roll = parse_position(variant, mine, theirs), Roll(*dice)
    legal = LegalPlays(variant, position, roll)
    plays = (legal.whole(best_attempts(legal, roll, parse_legs(w))[0].steps) for w in written)
    return [*differences(variant, position, *(play.result for play in plays))]


def test_the_usual_reasons_are_found():
    short, long = Variant.SHORT, Variant.LONG
    assert told(short, START, START, (3, 1), "8/5 6/5", "24/20") == [
        Difference(Gain.MAKES_POINT, 5),
        Difference(Gain.FEWER_SHOTS, 0, 32),
    ]
    assert told(Variant.SPRINT, "13 9 9", "18 2 1", (6, 5), "13/7/2", "13/8/2")[0].gain is Gain.HITS
    assert told(short, "11 10 2x2", "3 2", (2, 1), "11/8", "10/7") == []
    assert told(long, "24x10 20 19 18 17 8", "24x15", (2, 1), "24/22 8/7", "20/18 19/18") == [
        Difference(Gain.FREES_HEAD),
        Difference(Gain.KEEPS_BLOCK, 4, 2),
    ]
    assert told(long, "24 11 10 9 8 7 3", "24x15", (2, 1), "24/21", "24/22 7/6") == [
        Difference(Gain.KEEPS_BLOCK, 5, 4)
    ]
    assert told(long, "7 6x13 2", "1", (2, 1), "7/6 2/off", "7/4") == [Difference(Gain.SAVES_MARS)]


@pytest.mark.parametrize(("point", "count"), [(2, 11), (7, 17), (8, 6), (12, 2), (14, 0)])
def test_a_lone_checker_faces_the_shots_that_books_list(point, count):
    assert shots(Variant.SPRINT, parse_position(Variant.SPRINT, str(point), "24")) == count


def hitting_rolls(variant, position):
    rolls = (Roll(*dice) for dice in product(range(1, 7), repeat=2))
    stages = (LegalPlays(variant, position.flipped(), roll).stages() for roll in rolls)
    return sum(any(step.hit for stage in each for step, _ in stage) for each in stages)


def closed(variant, position):
    """The opponent's numbers of the points that they cannot land on."""
    rules = variant.rules
    return {n for n in range(1, 25) if position.mine.count(rules.opposite(n)) >= rules.closed_by}


def has_block(variant, position, length, behind):
    return any(
        set(range(n, n + length)) <= closed(variant, position)
        for n in range(1, behind - length + 1)
    )


def holds(claim, variant, start, better, other):
    n, plays, rear = claim.number, (better, other), start.theirs[0]
    counted = [n, claim.instead_of]
    match claim.gain:
        case Gain.HITS:
            return [sum(s.hit for s in p.steps) for p in plays] == counted and n > claim.instead_of
        case Gain.FEWER_SHOTS:
            return [hitting_rolls(variant, p.result) for p in plays] == counted and n < counted[1]
        case Gain.BEARS_OFF:
            return [
                sum(s.target == OFF for s in p.steps) for p in plays
            ] == counted and n > counted[1]
        case Gain.BRINGS_HOME:
            entered = [sum(s.target <= HOME < s.source for s in p.steps) for p in plays]
            return entered == counted and n > claim.instead_of
        case Gain.FREES_HEAD:
            left = [sum(s.source == HEAD for s in p.steps) for p in plays]
            return variant is Variant.LONG and left[0] > left[1]
        case Gain.SAVES_MARS:
            worst = [variant.rules.worst_loss(p.result) for p in plays]
            return worst[0] == 1 < worst[1]
        case Gain.MAKES_POINT | Gain.KEEPS_POINT:
            point = variant.rules.opposite(n)
            held = [point in closed(variant, each) for each in (start, better.result, other.result)]
            return held == [claim.gain is Gain.KEEPS_POINT, True, False]
    rows = [has_block(variant, each, n, rear) for each in (start, better.result, other.result)]
    return rows == [claim.gain is Gain.KEEPS_BLOCK, True, False]


@pytest.mark.parametrize("variant", list(Variant))
def test_every_claim_holds_by_the_rules(variant):
    random, seen = Random(1), set()
    turns = [turn[:2] for turn in random_turns(variant)]
    for position, roll in random.sample(turns, 70) if variant is Variant.SHORT else turns * 2:
        if len(plays := LegalPlays(variant, position, roll).plays) > 1:
            better, other = random.sample(plays, 2)
            for claim in differences(variant, position, better.result, other.result):
                assert holds(claim, variant, position, better, other), (claim, position, roll)
                seen.add(claim.gain)
            assert differences(variant, position, better.result, better.result) == ()
    assert len(seen) >= 5
