"""A review's error rates: beside GNU Backgammon's, and at each of the computer's levels."""

import argparse
import re
import subprocess
import sys
from dataclasses import replace
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

import numpy as np

from bot.coach.grades import grade_of
from engine.coach import assess
from engine.player import choose
from engine.verdicts import BLUNDER, Level
from rules import Call, LegalPlays, Played, Roll, Seat, Situation, Variant
from rules.mat_reader import read_match
from rules.transcript import Entry

sys.path.append(str(Path(__file__).parents[1]))
from tests.rules.test_gnubg import GNUBG, self_play

_NOISES = (0.02, 0.04, 0.06, 0.1)


def by_gnubg(folder: str, seed: int) -> np.ndarray:
    """GNU Backgammon plays a match, and gives each side's rates: overall, and for checkers."""
    script = ["set display off", *self_play(3, seed, _NOISES[seed % 4])]
    script += ["analyse match", "show statistics match", ""]
    said = subprocess.run(
        [GNUBG, "--tty", "--quiet", "--no-rc"],
        input="\n".join(script),
        capture_output=True,
        text=True,
        cwd=folder,
        env={"HOME": folder, "LANG": "C.UTF-8"},
        check=True,
    ).stdout
    rates = re.findall(r"Error rate mEMG \(MWC\) +(\S+) +\(.*?\) +(\S+)", said)
    return abs(np.array([rates[-1], rates[0]], dtype=float)).T


def by_us(text: str) -> np.ndarray:
    decisions = {seat: [] for seat in Seat}
    for entry in (entry for game in read_match(text).games for entry in game):
        decisions[entry.event.seat] += assess(entry).decisions
    return 1000 * np.array(
        [
            [
                np.mean([each.cost for each in own]),
                np.mean([each.cost for each in own if not isinstance(each.made, Call)]),
            ]
            for own in decisions.values()
        ]
    )


def agreement() -> None:
    theirs, ours = [], []
    with TemporaryDirectory() as folder:
        for seed in range(20):
            theirs += [*by_gnubg(folder, seed)]
            ours += [*by_us(Path(folder, f"{seed}.mat").read_text())]
            print(seed, *np.round([*theirs[-2:], *ours[-2:]], 1), flush=True)
    for name, own, other in zip(
        ("all", "checkers"), np.array(ours).T, np.array(theirs).T, strict=True
    ):
        alike = sum(
            grade_of(Variant.SHORT, a) is grade_of(Variant.SHORT, b)
            for a, b in zip(own, other, strict=True)
        )
        print(
            f"{name}: means {own.mean():.1f} and GNU's {other.mean():.1f},",
            f"from {other.min():.0f} to {other.max():.0f},",
            f"correlation {np.corrcoef(own, other)[0, 1]:.3f},",
            f"mean difference {abs(own - other).mean():.1f}, largest {abs(own - other).max():.1f},",
            f"same grade {alike} of {len(own)}",
        )


def costs_at(variant: Variant, level: Level, count: int) -> list[float]:
    """What a review charges for the plays of cubeless games between two players of a level."""
    random, costs = Random(1), []
    now = Situation(variant, variant.rules.start)
    while len(costs) < count:
        roll = Roll(random.randint(1, 6), random.randint(1, 6))
        legal, before = LegalPlays(variant, now.position, roll), replace(now, roll=roll)
        steps = choose(before, level, seed=random.getrandbits(32)) if legal.plays else ()
        result = legal.position_after(steps)
        now = replace(now, position=result.flipped(), turn=now.turn.other)
        if len(legal.plays) > 1:
            entry = Entry(before, Played(before.turn, roll, steps, forced=False), now)
            costs.append(assess(entry).decisions[0].cost)
        if not result.mine:
            now = Situation(variant, variant.rules.start)
    return costs


def grades() -> None:
    for variant in Variant:
        for level in (Level.BEGINNER, Level.AMATEUR, Level.EXPERT):
            costs = np.array(costs_at(variant, level, 400))
            print(
                f"{variant}, {level.name.lower()}: error rate {1000 * costs.mean():.1f},",
                f"blunders {(costs >= BLUNDER).mean():.0%},",
                f"graded {grade_of(variant, 1000 * costs.mean()).name.lower()}",
                flush=True,
            )


if __name__ == "__main__":
    parts = {part.__name__: part for part in (agreement, grades)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("part", choices=parts)
    parts[parser.parse_args().part]()
