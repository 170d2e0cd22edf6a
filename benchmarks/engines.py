"""The strength and speed of the engines."""

import argparse
import json
import time
from collections import defaultdict
from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import partial
from itertools import islice, pairwise, product
from pathlib import Path
from random import Random

import numpy as np

from engine.chances import POINTS, ROLL_ODDS, ROLLS
from engine.judges import judge_of
from engine.long import heuristic
from engine.long.boards import to_counts
from engine.player import choose
from engine.sprint_cube import CubeState
from engine.stakes import match_equity
from engine.training import sprint, sprint_cube
from engine.training.cube import Score, Solution
from engine.training.solving import INDEX, look_up
from engine.verdicts import CubeVerdict, Level
from rules import (
    BySeat,
    Call,
    Cube,
    LegalPlays,
    Position,
    Roll,
    Seat,
    Situation,
    Variant,
    format_side,
    parse_position,
)

CASES = Path(__file__).parents[1] / "tests/engine/cases"
Player = Callable[[Situation, LegalPlays], Position]


def interval(samples: list[float] | np.ndarray, digits: int = 3) -> str:
    """The mean, with its 95% confidence interval."""
    margin = 1.96 * np.std(samples, ddof=1) / np.sqrt(len(samples))
    return f"{np.mean(samples):.{digits}f} ± {margin:.{digits}f}"


def accuracy(arguments: argparse.Namespace) -> None:
    for variant in (Variant.SHORT, Variant.SPRINT):
        losses = []
        for case in map(json.loads, (CASES / f"best-{variant}.jsonl").read_text().splitlines()):
            position = parse_position(variant, case["mine"], case["theirs"])
            best = judge_of(variant).rank(Situation(variant, position, roll=Roll(*case["dice"])))[0]
            known = {(mine, theirs): loss for mine, theirs, loss in case["results"]}
            losses.append(known[tuple(map(format_side, best.play.result))])
        print(f"best-{variant}: {len(losses)} plays, mean loss {interval(losses, 5)}")
    exact, losses = sprint.exact_chances(arguments.cache), []
    for situation in sprint.unseen_decisions(exact):
        ranked = judge_of(Variant.SPRINT).rank(situation)
        equities = look_up(exact, [each.play.result for each in ranked]) @ POINTS
        losses.append(equities.max() - equities[0])
    print(f"sprint self-play: {len(losses)} plays, mean loss {interval(losses, 5)}")


def cubes(arguments: argparse.Namespace) -> None:
    judge, exact = judge_of(Variant.SPRINT), sprint.exact_chances(arguments.cache)
    for mine in range(1, 8):
        print(mine, *(f"{100 * match_equity(judge.character, mine, n):.1f}" for n in range(1, 8)))
    games, groups = sprint.self_play(exact, seed=1), defaultdict(lambda: ([], []))
    tables = arguments.cache.with_name("sprint-cube")
    for solution in sprint_cube.solutions(exact, tables, unseen=True):
        positions = [turn.position for turn in islice(games, 40)]
        gaps = [solution_gap(solution, *each) for each in product(solution.states, positions)]
        print(f"a table is within {max(gaps):.5f} of itself one roll later", flush=True)
        for state in (each for each in solution.states if each.may_double):
            needs = state.stakes.needs
            seen = Score(*sorted(needs)) not in sprint_cube.UNSEEN_SCORES
            group = "up to 3" if max(needs) <= 3 else "longer" if seen else "longer, never fitted"
            turns = islice(games, (arguments.games or 1500) // (1 if max(needs) <= 3 else 5))
            doubles, answers = cube_costs(solution, state, turns)
            groups[group][0].extend(doubles)
            groups[group][1].extend(answers)
            if max(needs) <= 3:
                print_cube_costs(f"needs {needs}, cube {state.cube}", doubles, answers)
    for group, costs in groups.items():
        print_cube_costs(group, *costs)


def solution_gap(solution: Solution, state: CubeState, position: Position) -> float:
    """A check of the solver by the rules alone: a value must be the mean of those it leads to."""

    def held(state: CubeState, position: Position) -> float:
        return solution.value(state, INDEX[position.theirs], INDEX[position.mine])

    def after(result: Position) -> float:
        if not result.mine:
            return state.stakes.after(state.cube * Variant.SPRINT.rules.win_kind(result))
        facing, seen = state.opposite, result.flipped()
        passed = facing.stakes.after(facing.cube)
        doubled = min(held(facing.taken, seen), passed) if facing.may_double else 0
        return 1 - max(held(facing, seen), doubled)

    rolls = (LegalPlays(Variant.SPRINT, position, Roll(*roll)).plays for roll in ROLLS)
    best = [max(map(after, [play.result for play in plays] or [position])) for plays in rolls]
    return abs(ROLL_ODDS @ best - held(state, position))


def cube_costs(
    solution: Solution, state: CubeState, turns: Iterable[Situation]
) -> tuple[list, list]:
    """What the master loses by doubling or not, and by its answer where a double is right."""
    doubles, answers, (mine, theirs) = [], [], state.stakes.needs
    cube = Cube(state.cube, Seat.WHITE if state.cube > 1 else None)
    for turn in turns:
        at = INDEX[turn.position.theirs], INDEX[turn.position.mine]
        values = np.array([solution.value(each, *at) for each in (state, state.taken)])
        truth = CubeVerdict(*state.stakes.as_equity(values, state.cube), 0)
        situation = replace(
            turn, roll=None, cube=cube, length=25, score=BySeat(25 - mine, 25 - theirs)
        )
        doubles.append(truth.cost(choose(situation, Level.MASTER)))
        if truth.action is Call.DOUBLE:
            answers.append(truth.cost(choose(replace(situation, doubled=True), Level.MASTER)))
    return doubles, answers


def print_cube_costs(title: str, doubles: list[float], answers: list[float]) -> None:
    for name, costs in (("double or not", doubles), ("take or pass", answers)):
        right = np.mean(np.array(costs) < 1e-4)
        print(
            f"{title}, {name}: {len(costs)}, right {right:.1%}, loss",
            interval(costs, 5),
            flush=True,
        )


def at_level(level: Level, random: Random, situation: Situation, legal: LegalPlays) -> Position:
    return legal.position_after(choose(situation, level, seed=random.getrandbits(32)))


def by_heuristic(situation: Situation, legal: LegalPlays) -> Position:
    results = [play.result for play in legal.plays]
    return results[np.argmax(heuristic.scores(*map(to_counts, zip(*results, strict=True))))]


def play_game(variant: Variant, players: BySeat[Player], seed: int) -> int:
    """White's points. White starts."""
    dice, position, turn = Random(seed), variant.rules.start, Seat.WHITE
    roll = Roll(*dice.sample(range(1, 7), 2))
    while True:
        legal = LegalPlays(variant, position, roll)
        if len(legal.plays) > 1:
            position = players[turn](Situation(variant, position, turn, roll), legal)
        elif legal.plays:
            position = legal.plays[0].result
        if not position.mine:
            return variant.rules.win_kind(position) * (1 if turn is Seat.WHITE else -1)
        position, turn = position.flipped(), turn.other
        roll = Roll(dice.randint(1, 6), dice.randint(1, 6))


def duel(variant: Variant, name: str, one: Player, other: Player, games: int) -> None:
    """Each set of dice is played twice, with the seats swapped. A pair is one sample."""
    points = np.array(
        [
            (play_game(variant, BySeat(one, other), n), -play_game(variant, BySeat(other, one), n))
            for n in range(games // 2)
        ]
    )
    wins, margin = interval(100 * (points > 0).mean(axis=1), 1), interval(points.mean(axis=1), 2)
    print(f"{variant}, {name}: {games} games, wins {wins}%, points a game {margin}", flush=True)


def baseline(arguments: argparse.Namespace) -> None:
    random = Random(1)

    def at_random(_: Situation, legal: LegalPlays) -> Position:
        return random.choice(legal.plays).result

    duel(Variant.LONG, "heuristic against random", by_heuristic, at_random, 200)
    beginner, master = (partial(at_level, n, random) for n in (Level.BEGINNER, Level.MASTER))
    duel(
        Variant.LONG, "heuristic against beginner", by_heuristic, beginner, arguments.games or 1000
    )
    duel(Variant.LONG, "master against heuristic", master, by_heuristic, arguments.games or 100)


def levels(arguments: argparse.Namespace) -> None:
    games = {Variant.SPRINT: 1000, Variant.SHORT: 300, Variant.LONG: 300}
    for variant in [arguments.game] if arguments.game else Variant:
        for lower, higher in pairwise(Level):
            players = (partial(at_level, level, Random(level)) for level in (higher, lower))
            name = f"{higher.name} against {lower.name}".lower()
            duel(variant, name, *players, arguments.games or games[variant])


def speed(arguments: argparse.Namespace) -> None:
    """Wall time for a whole turn at 5 points to go each: the cube, then the play."""
    for variant in Variant:
        times = []

        def timed(situation: Situation, legal: LegalPlays, times: list[float] = times) -> Position:
            in_match, began = replace(situation, cube=Cube(), length=5), time.perf_counter()
            choose(replace(in_match, roll=None), Level.MASTER)
            steps = choose(in_match, Level.MASTER)
            times.append(time.perf_counter() - began)
            return legal.position_after(steps)

        seed = 0
        while len(times) < 300:
            play_game(variant, BySeat(timed, timed), seed := seed + 1)
        print(
            f"{variant}: {len(times)} turns,",
            f"median {np.median(times):.3f} s, worst {max(times):.2f} s",
        )


if __name__ == "__main__":
    parts = {part.__name__: part for part in (accuracy, cubes, baseline, levels, speed)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("part", choices=parts)
    parser.add_argument("--game", type=Variant, help="for levels; default: all")
    parser.add_argument("--games", type=int)
    parser.add_argument("--cache", type=Path, default=Path("data/sprint-exact.npy"))
    chosen = parser.parse_args()
    parts[chosen.part](chosen)
