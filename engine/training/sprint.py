"""Fits the sprint network to the exact solution."""

import json
from collections.abc import Iterable, Iterator
from itertools import islice
from pathlib import Path
from random import Random
from typing import NamedTuple

import numpy as np
from tqdm import trange

from engine import sprint
from engine.chances import POINTS, Floats
from engine.long.boards import Ints
from engine.training.fitting import CENTRING, gradients_of, new_network
from engine.training.soap import Soap
from engine.training.solving import INDEX, SIDES, STEPS, look_up, solve
from rules import LegalPlays, Position, Roll, Situation, Variant, parse_position

_HIDDEN = [256, 128, 64]
_BATCH = 1024
_RATE = 1.5e-3
_EQUITY_WEIGHT = 3
_TURNS_SAMPLED = 150_000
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


class Pools(NamedTuple):
    """Positions to fit to, as rows of [opponent's side, side that has just moved]."""

    everywhere: Ints
    in_games: Ints
    races: Ints
    """Few among all positions, but every game passes through them."""

    def draw(self, size: int, random: np.random.Generator) -> Ints:
        shares = zip(self, (size // 2, size - size // 2 - size // 8, size // 8), strict=True)
        drawn = np.concatenate([pool[random.integers(len(pool), size=n)] for pool, n in shares])
        return drawn[random.permutation(size)].T


def pools_of(exact: Floats, held_out: list[Situation], seed: int) -> Pools:
    """Every position but the results of the decisions held out."""
    usable = STEPS.apart.copy()
    usable[0] = usable[:, 0] = False
    for result in _results(held_out):
        usable[INDEX[result.theirs], INDEX[result.mine]] = False
    states = np.argwhere(usable)
    rear = sprint.as_points(SIDES)[states, 0]
    met = _results(islice(self_play(exact, seed + 100), _TURNS_SAMPLED))
    in_games = np.array([(INDEX[each.theirs], INDEX[each.mine]) for each in met])
    return Pools(states, in_games[usable[*in_games.T]], states[rear.sum(axis=1) <= 25])


def train_sprint(
    output: Path, exact: Floats, held_out: list[Situation], samples: int, seed: int
) -> None:
    random, points = np.random.default_rng(seed), sprint.as_points(SIDES)
    pools = pools_of(exact, unseen_decisions(exact) + held_out, seed)
    network = new_network([sprint.COUNT, *_HIDDEN], random)
    optimiser, size = Soap(network.parameters), _BATCH * _BATCHES_A_ROUND
    rounds = max(samples // size, 1)
    for number in (bar := trange(rounds, desc="fitting", unit="round")):
        (theirs, mine), errors = pools.draw(size, random), []
        inputs = sprint.features(points[mine], points[theirs])
        possible, targets = sprint.possible(points[mine], points[theirs]), exact[theirs, mine]
        for at in (slice(start, start + _BATCH) for start in range(0, size, _BATCH)):
            *layers, chances = network.activations(inputs[at], possible[at])
            gradients = gradients_of(
                network, layers, chances, targets[at], None, _EQUITY_WEIGHT, CENTRING
            )
            optimiser.step(gradients, _RATE * (1 - number / rounds))
            errors.append(np.square((chances - targets[at]) @ POINTS).mean())
        bar.set_postfix_str(f"error in equity {np.mean(errors) ** 0.5:.4f}", refresh=False)
    network.save(output)


def _results(situations: Iterable[Situation]) -> list[Position]:
    return [
        play.result
        for each in situations
        if each.roll
        for play in LegalPlays(each.variant, each.position, each.roll).plays
    ]
