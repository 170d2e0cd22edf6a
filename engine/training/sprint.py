"""Fits the sprint network to the exact solution."""

import json
from collections.abc import Iterable, Iterator
from pathlib import Path
from random import Random

import numpy as np
from tqdm import trange

from engine import sprint
from engine.chances import POINTS, Floats
from engine.training.fitting import Adam, fading, new_network
from engine.training.solving import INDEX, SIDES, STEPS, look_up, solve
from rules import LegalPlays, Position, Roll, Situation, Variant, parse_position

_HIDDEN = [256, 128, 64]
_BATCH = 512
_BATCHES_A_ROUND = 64
_TEST_DECISIONS = 3000


def exact_chances(cache: Path) -> Floats:
    """The exact solution. It is computed once, and then read from a cache of 260 MB."""
    if not cache.exists():
        cache.parent.mkdir(parents=True, exist_ok=True)
        np.save(cache, solve())
    return np.asarray(np.load(cache))


def self_play(exact: Floats, seed: int) -> Iterator[Situation]:
    """Turns from games between perfect players who make one play in ten at random."""
    random, start = Random(seed), Variant.SPRINT.rules.start
    position = start
    while True:
        roll = Roll(random.randint(1, 6), random.randint(1, 6))
        yield Situation(Variant.SPRINT, position, roll=roll)
        results = [p.result for p in LegalPlays(Variant.SPRINT, position, roll).plays] or [position]
        best = results[np.argmax(look_up(exact, results) @ POINTS)]
        result = random.choice(results) if random.random() < 0.1 else best
        position = result.flipped() if result.mine else start


def unseen_decisions(exact: Floats) -> list[Situation]:
    """Decisions held out for testing: none of their results is ever fitted to."""
    decisions: dict[Situation, None] = {}
    for situation in self_play(exact, seed=0):
        if len(_results([situation])) > 1:
            decisions[situation] = None
        if len(decisions) == _TEST_DECISIONS:
            break
    return list(decisions)


def read_cases(path: Path) -> list[Situation]:
    cases = map(json.loads, path.read_text().splitlines())
    return [
        Situation(
            Variant.SPRINT,
            parse_position(Variant.SPRINT, case["mine"], case["theirs"]),
            roll=Roll(*case["dice"]),
        )
        for case in cases
    ]


def train_sprint(
    output: Path, exact: Floats, held_out: list[Situation], samples: int, seed: int
) -> None:
    random, usable = np.random.default_rng(seed), STEPS.apart.copy()
    usable[0] = usable[:, 0] = False
    for result in _results(unseen_decisions(exact) + held_out):
        usable[INDEX[result.theirs], INDEX[result.mine]] = False
    states, points = np.argwhere(usable), sprint.as_points(SIDES)
    # Races near the end are few among all positions, but every game passes through them.
    rear = points[states, 0]
    pools = states, states[rear.min(axis=1) <= 8], states[rear.sum(axis=1) <= 25]
    adam = Adam(new_network([sprint.COUNT, *_HIDDEN], random))
    size = _BATCH * _BATCHES_A_ROUND
    rounds = max(samples // size, 1)
    for number in (bar := trange(rounds, desc="fitting", unit="round")):
        shares = zip(pools, (size * 3 // 4, size // 8, size // 8), strict=True)
        drawn = np.concatenate([pool[random.integers(len(pool), size=n)] for pool, n in shares])
        theirs, mine = drawn[random.permutation(size)].T
        inputs = sprint.features(points[mine], points[theirs])
        possible, targets = sprint.possible(points[mine], points[theirs]), exact[theirs, mine]
        rate = fading(1.5e-3, 5e-6, number / rounds)
        batches = (slice(at, at + _BATCH) for at in range(0, size, _BATCH))
        errors = [adam.step(inputs[at], possible[at], targets[at], rate) for at in batches]
        bar.set_postfix_str(f"error in equity {np.mean(errors) ** 0.5:.4f}", refresh=False)
    adam.network.save(output)


def _results(situations: Iterable[Situation]) -> list[Position]:
    return [
        play.result
        for each in situations
        if each.roll
        for play in LegalPlays(each.variant, each.position, each.roll).plays
    ]
