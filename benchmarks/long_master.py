"""The long nardy master: against a release, its own stated chances, and rollouts."""

import argparse
import json
import subprocess
import sys
from collections.abc import Iterator
from functools import cache
from itertools import count, islice
from multiprocessing import Pool
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

import numpy as np
from engines import interval

from engine.chances import POINTS, ROLL_ODDS, ROLLS, flipped, roll_index
from engine.judges import judge_of
from engine.long.bearoff import is_home
from engine.long.boards import best_of_each, to_counts
from engine.network import WEIGHTS, Network
from engine.player import choose
from engine.stakes import CENTRED, MINE, THEIRS, Stakes
from engine.training.shortlists import shortlists
from engine.verdicts import CubeVerdict, Level
from rules import Call, Cube, LegalPlays, Position, Roll, Situation, Variant

LONG, ROOT = Variant.LONG, Path(__file__).parents[1]
RELEASE = "0fd3274"
RELEASED_MASTER = """
import json, sys
from engine.player import choose
from engine.verdicts import Level
from rules import Position, Roll, Situation, Variant, LegalPlays
for mine, theirs, dice in map(json.loads, sys.stdin):
    position, roll = Position(tuple(mine), tuple(theirs)), Roll(*dice)
    steps = choose(Situation(Variant.LONG, position, roll=roll), Level.MASTER)
    print(json.dumps(LegalPlays(Variant.LONG, position, roll).position_after(steps)), flush=True)
"""


@cache
def released_master(folder: str) -> subprocess.Popen:
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    return subprocess.Popen([sys.executable, "-c", RELEASED_MASTER], cwd=folder, text=True, **pipes)


def play_game(folder: str, seed: int, ours: bool) -> tuple[float, float]:
    """Our points, and our luck. `ours` says whether we start.

    A roll's luck is its equity less the mean over all rolls, so its expected value is exactly 0.
    """
    dice, position, luck = Random(seed), LONG.rules.start, 0.0
    roll = Roll(*dice.sample(range(1, 7), 2))
    odds = ROLL_ODDS * [high != low for high, low in ROLLS]
    while True:
        situation, legal = Situation(LONG, position, roll=roll), LegalPlays(LONG, position, roll)
        equities, sign = judge_of(LONG).roll_equities(situation), 1 if ours else -1
        luck += sign * (equities[roll_index(roll)] - odds @ equities / odds.sum())
        if len(legal.plays) < 2:
            position = legal.plays[0].result if legal.plays else position
        elif ours:
            position = legal.position_after(choose(situation, Level.MASTER))
        else:
            print(json.dumps([*position, roll]), file=released_master(folder).stdin, flush=True)
            position = Position(*map(tuple, json.loads(released_master(folder).stdout.readline())))
        if not position.mine:
            return sign * LONG.rules.win_kind(position), luck
        position, ours, odds = position.flipped(), not ours, ROLL_ODDS
        roll = Roll(dice.randint(1, 6), dice.randint(1, 6))


def duel(arguments: argparse.Namespace) -> None:
    pairs = (arguments.count or 300) // 2
    with TemporaryDirectory() as folder, Pool(arguments.processes) as pool:
        release = f"git+{ROOT.resolve().as_uri()}@{RELEASE}"
        install = [sys.executable, "-m", "pip", "install", "-q", "--no-deps", "--target", folder]
        subprocess.run([*install, release], check=True)
        games = [(folder, seed, ours) for seed in range(pairs) for ours in (True, False)]
        points, luck = np.array(pool.starmap(play_game, games, 2)).reshape(pairs, 2, 2).T
    print(f"{2 * pairs} games against {RELEASE}, wins {interval(100 * (points > 0).mean(0), 1)}%")
    print(
        f"points a game {interval(points.mean(0))}, less luck {interval((points - luck).mean(0))}"
    )


def self_play(mine: np.ndarray, theirs: np.ndarray, random: np.random.Generator) -> Iterator[tuple]:
    """Games with no look-ahead. After each turn: the games still on, both sides, the chances."""
    master, quick = judge_of(LONG).evaluator, tuple(Network.load(WEIGHTS / "long.npz").parameters)
    live = np.arange(len(mine))
    while len(live):
        dice = -np.sort(-random.integers(1, 7, (len(live), 2)))
        game, sides, _ = shortlists(quick, mine, theirs, dice, np.ones(len(live)), 3, 0.05)
        chances = master.after(sides, theirs[game])
        best = best_of_each(game, chances @ POINTS)
        yield live, sides[best], theirs, chances[best]
        going = sides[best].any(axis=1)
        mine, theirs, live = theirs[going], sides[best][going], live[going]


def from_the_start(games: int, seed: int) -> list[tuple]:
    sides = (to_counts([side]).repeat(games, axis=0) for side in LONG.rules.start)
    return list(self_play(*sides, np.random.default_rng(seed)))


def stated_and_real(seed: int) -> np.ndarray:
    """[game, win or mars, tenth]: the number of turns, their stated chances, and their outcomes."""
    turns, final = from_the_start(1000, seed), np.zeros((1000, len(POINTS)))
    sums = np.zeros((1000, 2, 10, 3))
    for live, mine, _, chances in reversed(turns):
        final = flipped(final)
        final[live[~mine.any(axis=1)]] = chances[~mine.any(axis=1)]
        for kind, outcomes in enumerate((3, 2)):
            stated, real = (each[:, :outcomes].sum(axis=1) for each in (chances, final[live]))
            tenth = (stated * 10).astype(int).clip(0, 9)
            sums[live, kind, tenth] += np.stack([np.ones(len(live)), stated, real], axis=1)
    return sums


def calibration(arguments: argparse.Namespace) -> None:
    with Pool(arguments.processes) as pool:
        sums = np.concatenate(pool.map(stated_and_real, range((arguments.count or 60_000) // 1000)))
    for kind, name in enumerate(("win", "mars")):
        for tenth in range(10):
            turns, stated, real = sums[:, kind, tenth].T
            gap = (real - stated).sum() / turns.sum()
            # The turns of a game share its outcome, so a game is one sample.
            margin = 1.96 * np.linalg.norm(real - stated - gap * turns) / turns.sum()
            print(
                f"{name} {10 * tenth}%+: stated {stated.sum() / turns.sum():.1%},",
                f"real {100 * gap:+.2f} ± {100 * margin:.2f} points",
            )


def roll_out(position: Position, trials: int = 5000) -> tuple[float, float]:
    """The equities of no double and of double and take, from the same games.

    Later cube decisions are the engine's, with no look-ahead. A game stops once both are home.
    """
    stakes = Stakes(judge_of(LONG).character, None, with_cube=True)
    sides = (to_counts([side]).repeat(trials, axis=0) for side in position)
    cubes = np.array([[1.0], [2.0]]).repeat(trials, axis=1)
    owners = np.array([[CENTRED], [THEIRS]]).repeat(trials, axis=1)
    points, sign = np.full((2, trials), np.nan), 1
    for live, mine, theirs, after in self_play(*sides, np.random.default_rng(0)):
        # From here on all is seen by the player who is about to roll.
        sign, owners, chances = -sign, -owners, flipped(after)
        values = np.array([stakes.value(chances, 1, owner) for owner in (CENTRED, MINE, THEIRS)])
        over, home = ~mine.any(axis=1), is_home(mine) & is_home(theirs)
        for cube, owner, won in zip(cubes, owners, points, strict=True):
            held, taken = values[owner[live], np.arange(len(live))], 2 * values[THEIRS]
            doubles = (owner[live] != THEIRS) & (np.minimum(taken, 1) > held) & ~over
            value = np.where(over, chances @ POINTS, np.where(doubles, np.minimum(taken, 1), held))
            ends = np.isnan(won[live]) & (over | home | doubles & (taken > 1))
            won[live[ends]] = sign * (cube[live] * value)[ends]
            cube[live[doubles]] *= 2
            owner[live[doubles]] = THEIRS
        if not np.isnan(points).any():
            break
    return tuple(points.mean(axis=1))


def close_cubes() -> Iterator[tuple[Situation, CubeVerdict]]:
    """From each game of self-play, one turn at which the cube is worth a thought and not a rout."""
    for seed in count():
        sides = [(theirs[0], mine[0]) for _, mine, theirs, _ in from_the_start(1, seed)[:-1]]
        for each in Random(seed).sample(sides, len(sides)):
            points = (tuple(np.repeat(range(1, 25), side)[::-1].tolist()) for side in each)
            situation = Situation(LONG, Position(*points), cube=Cube())
            glance = judge_of(LONG).weigh_cube(situation, deep=False)
            if glance.worth_a_thought and glance.take < 1.4 and not is_home(np.array(each)).all():
                yield situation, judge_of(LONG).weigh_cube(situation)
                break


def cubes(arguments: argparse.Namespace) -> None:
    situations, verdicts = zip(*islice(close_cubes(), arguments.count or 50), strict=True)
    with Pool(arguments.processes) as pool:
        rolled = pool.map(roll_out, [each.position for each in situations])
    truths = [CubeVerdict(*each, 0) for each in rolled]
    pairs = list(zip(truths, verdicts, strict=True))
    doubles = [truth.cost(ours.action) for truth, ours in pairs]
    answers = [truth.cost(ours.answer) for truth, ours in pairs if truth.action is Call.DOUBLE]
    for name, costs in (("double or not", doubles), ("take or pass", answers)):
        right = np.mean(np.array(costs) == 0)
        print(f"{name}: {len(costs)}, right {right:.0%}, loss {interval(costs, 4)}")
    for name in ("no_double", "take"):
        gaps = [getattr(ours, name) - getattr(truth, name) for truth, ours in pairs]
        print(f"{name}: the engine less the rollout {interval(gaps)}, spread {np.std(gaps):.3f}")


if __name__ == "__main__":
    parts = {part.__name__: part for part in (duel, calibration, cubes)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("part", choices=parts)
    parser.add_argument("--count", type=int, help="of games or, for cubes, of positions")
    parser.add_argument("--processes", type=int, default=2)
    chosen = parser.parse_args()
    parts[chosen.part](chosen)
