import json
import subprocess
import sys
from dataclasses import replace
from functools import cache
from pathlib import Path
from random import Random

import numpy as np
import pytest

from engine.chances import POINTS, ROLL_ODDS
from engine.coach import assess
from engine.judges import judge_of
from engine.long import heuristic
from engine.long.boards import best_of_each, play_rolls, to_counts
from engine.long.games import duel
from engine.player import choose
from engine.stakes import match_equity
from engine.verdicts import Level
from rules import (
    BySeat,
    Call,
    Cube,
    LegalPlays,
    Roll,
    Situation,
    Variant,
    WinKind,
    format_side,
    parse_position,
)
from tests.command import NARDY
from tests.rules.matches import played
from tests.rules.test_properties import random_turns

TESTS = Path(__file__).parents[1]


def situation(variant, mine, theirs, *dice, **conditions):
    position = parse_position(variant, mine, theirs)
    return Situation(variant, position, roll=Roll(*dice) if dice else None, **conditions)


@cache
def cases(name):
    return [json.loads(line) for line in (TESTS / name).read_text().splitlines()]


def mean_loss(variant, level, every=1):
    losses = []
    for number, case in enumerate(cases(f"engine/cases/best-{variant}.jsonl")[::every]):
        asked = situation(variant, case["mine"], case["theirs"], *case["dice"])
        steps = choose(asked, level, seed=number)
        result = LegalPlays(variant, asked.position, asked.roll).whole(steps).result
        known = {(mine, theirs): loss for mine, theirs, loss in case["results"]}
        losses.append(known[tuple(map(format_side, result))])
    return np.mean(losses)


# A third of the sprint cases keeps this quick; benchmarks/engines.py takes them all.
@pytest.mark.parametrize(
    ("variant", "limit", "every"), [(Variant.SHORT, 0.002, 1), (Variant.SPRINT, 0.0001, 3)]
)
def test_the_master_is_within_its_limit_and_each_level_loses_less_than_the_last(
    variant, limit, every
):
    losses = [mean_loss(variant, level, every) for level in Level]
    assert losses[-1] <= limit and losses == sorted(losses, reverse=True)
    at_random = [
        np.mean([r[2] for r in c["results"]]) for c in cases(f"engine/cases/best-{variant}.jsonl")
    ]
    assert losses[0] < 0.75 * np.mean(at_random)


def test_the_array_moves_of_long_nardy_are_those_of_the_rules():
    known = [
        c
        for n in ("moves-long", "edges")
        for c in cases(f"rules/cases/{n}.jsonl")
        if c["game"] == "long"
    ]
    asked = [situation(Variant.LONG, c["mine"], c["theirs"], *c["dice"]) for c in known]
    turns = [(each.position, each.roll) for each in asked] + [
        t[:2] for t in random_turns(Variant.LONG)
    ]
    positions, rolls = zip(*turns, strict=True)
    mine, theirs = map(to_counts, zip(*positions, strict=True))
    results = play_rolls(mine, theirs, np.max(rolls, axis=1), np.min(rolls, axis=1))
    for game, (position, roll) in enumerate(turns):
        sides = [p.result.mine for p in LegalPlays(Variant.LONG, position, roll).plays] or [
            position.mine
        ]
        assert sorted(results.mine[results.game == game].tolist()) == sorted(
            to_counts(sides).tolist()
        )


def test_the_long_network_outplays_the_heuristic_which_outplays_chance():
    evaluator, random = judge_of(Variant.LONG).evaluator, np.random.default_rng(0)

    def by(scores):
        return lambda results, theirs, _: best_of_each(results.game, scores(results.mine, theirs))

    network, chance = (
        by(lambda *sides: evaluator.after(*sides) @ POINTS),
        by(lambda m, _: random.random(len(m))),
    )
    assert (duel(by(heuristic.scores), chance, 50, seed=1) > 0).mean() > 0.9
    assert (duel(network, by(heuristic.scores), 100, seed=1) > 0).mean() > 0.75


def test_sprints_start_is_worth_what_the_exact_solution_says_and_its_marses_favour_the_trailer():
    sprint, short = judge_of(Variant.SPRINT), judge_of(Variant.SHORT)
    start = ROLL_ODDS @ sprint.roll_equities(Situation(Variant.SPRINT, Variant.SPRINT.rules.start))
    assert start == pytest.approx(0.1107, abs=0.02)
    assert match_equity(short.character, 2, 1) == pytest.approx(0.32, abs=0.01)
    assert match_equity(sprint.character, 2, 1) > 0.37
    for a in range(1, 26):
        row = [match_equity(sprint.character, a, b) for b in range(1, 26)]
        assert row == sorted(row) and row[6] + match_equity(
            sprint.character, 7, a
        ) == pytest.approx(1)


@pytest.mark.parametrize("variant", list(Variant))
def test_the_cube_follows_the_chances_and_the_score(variant):
    def call(mine, theirs, score=(0, 0), **conditions):
        asked = situation(
            variant, mine, theirs, cube=Cube(), length=7, score=BySeat(*score), **conditions
        )
        return choose(asked, Level.MASTER)

    assert (call("3 2", "1"), call("4 2", "1", doubled=True)) == (Call.DOUBLE, Call.TAKE)
    assert (call("6 5", "1"), call("2 2", "6 6", doubled=True)) == (Call.ROLL, Call.PASS)
    # Past the Crawford game the trailer has nothing to lose.
    assert call("6 4", "2 1", score=(3, 6)) is Call.DOUBLE
    # What is a take at a level score is a pass when losing would end the match.
    assert call("3 2", "1", doubled=True) is Call.TAKE
    assert call("3 2", "1", score=(5, 0), doubled=True) is Call.PASS


@pytest.mark.parametrize("variant", list(Variant))
def test_a_resignation_is_accepted_only_if_no_more_can_be_won(variant):
    lost = situation(
        variant, f"18x{variant.rules.checkers}" if variant.rules.has_bar else "20x15", "1"
    )
    assert choose(lost, Level.BEGINNER, WinKind.SINGLE) is Call.REFUSE
    assert choose(lost, Level.BEGINNER, WinKind.MARS) is Call.ACCEPT
    assert choose(replace(lost, length=1), Level.BEGINNER, WinKind.SINGLE) is Call.ACCEPT


@pytest.mark.parametrize("variant", list(Variant))
def test_every_entry_of_a_match_can_be_assessed(variant):
    entries = [entry for game in played(variant, 11)[1].games for entry in game.entries]
    cubes = [entry for entry in entries if not entry.before.roll]
    assessed = [assess(entry) for entry in Random(1).sample(entries, 12) + cubes[:3]]
    costs = [decision.cost for each in assessed for decision in each.decisions]
    assert min(costs) >= 0 < max(costs) and all(abs(each.luck) < 4 for each in assessed)


def test_nardy_hint_puts_the_best_first_and_goes_on_after_a_bad_line():
    start = {
        "game": "short",
        "mine": "24x2 13x5 8x3 6x5",
        "theirs": "24x2 13x5 8x3 6x5",
        "dice": [3, 1],
    }
    blocked = {"game": "sprint", "mine": "bar", "theirs": "6x2", "dice": [6, 6]}
    lines = [
        start,
        start | {"score": [9, 0], "length": 5},
        start | {"score": [0, 4], "length": 5},
        blocked,
    ]
    done = subprocess.run(
        [NARDY, "hint", "--json"],
        input="\n".join(map(json.dumps, lines)),
        capture_output=True,
        text=True,
    )
    alone, bad, in_match, passed = map(json.loads, done.stdout.splitlines())
    assert (done.returncode, list(bad), passed) == (1, ["error"], {"plays": []})
    equities = [play["equity"] for play in alone["plays"]]
    assert alone["plays"][0]["play"] == "8/5 6/5" and equities == sorted(equities, reverse=True)
    assert len(equities) == 16 and in_match["plays"][0]["equity"] != equities[0]


def test_the_hint_command_limits_arithmetic_to_one_thread_before_numpy_is_loaded():
    script = """
import os, sys
from bot.cli import main
early = "numpy" in sys.modules
main(["hint"])
print(early, "numpy" in sys.modules, os.environ["OPENBLAS_NUM_THREADS"])
"""
    question = {"game": "sprint", "mine": "24 23 22", "theirs": "24 23 22", "dice": [3, 1]}
    done = subprocess.run(
        [sys.executable, "-c", script],
        input=json.dumps(question),
        capture_output=True,
        text=True,
        env={},
    )
    assert done.stdout.splitlines()[1:] == ["False True 1"]
