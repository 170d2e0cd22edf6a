"""Fits the network that corrects sprint's cube model to the exact solutions."""

import json
from collections.abc import Sequence
from pathlib import Path

import numpy as np
from tqdm import trange

from engine import sprint
from engine.chances import POINTS, Floats, flipped
from engine.judge import Judge
from engine.network import Network
from engine.sprint_cube import SIGNS
from engine.training.cube import SHORT_SCORES, Score, Solution, solve_scores
from engine.training.fitting import CENTRING, gradients_of, new_network
from engine.training.soap import Soap
from engine.training.solving import SIDES, look_up
from engine.training.sprint import pools_of
from rules import Position, Variant

FITTED_SCORES = [*SHORT_SCORES, Score(5, 5), Score(7, 7)]
UNSEEN_SCORES = [Score(3, 5), Score(5, 7), Score(9, 9)]

_HIDDEN = [192, 96, 48]
_BATCH, _BATCHES_A_ROUND = 1024, 96
_RATE = 1.5e-3


class _ExactEvaluator(sprint.SprintEvaluator):
    def __init__(self, exact: Floats) -> None:
        self._exact = exact

    def glance(self, positions: Sequence[Position]) -> Floats:
        return look_up(self._exact, list(positions))


def solutions(exact: Floats, cache: Path, *, unseen: bool = False) -> list[Solution]:
    """The solutions at the scores that are fitted to and, with `unseen`, at a few others."""
    character = Judge(Variant.SPRINT, _ExactEvaluator(exact), sprint.CUBE_LIFE, 0, 0).character
    found = list(solve_scores(exact, character, FITTED_SCORES, cache))
    if unseen:
        found += solve_scores(exact, found[-1].character, UNSEEN_SCORES, cache)
    return found


def train_cube(
    output: Path, cubeless: Network, exact: Floats, cache: Path, samples: int, seed: int
) -> None:
    """Write the network, and beside it the match table of the short scores."""
    random, solved = np.random.default_rng(seed), solutions(exact, cache)
    rows = [json.dumps([*score, p]) for score, p in sorted(solved[-1].character.solved.items())]
    output.with_name("sprint-match.json").write_text("[\n" + ",\n".join(rows) + "\n]\n")
    cases = [(each, state) for each in solved for state in each.states]
    pools, points = pools_of(exact, [], seed), sprint.as_points(SIDES)
    size = _BATCH * _BATCHES_A_ROUND // len(cases)

    def draw() -> tuple[Floats, Floats]:
        inputs, corrections = [], []
        for solution, state in cases:
            # A pool's position is seen by the player who has just moved, and the other is to roll.
            mine, theirs = pools.draw(size, random)
            sides = points[theirs], points[mine]
            features = sprint.features(*sides)
            chances = flipped(cubeless(features, sprint.possible(*sides)))
            inputs.append(state.inputs(features, chances))
            equity = state.stakes.as_equity(solution.value(state, theirs, mine), state.cube)
            corrections.append((equity - inputs[-1][:, -1]).clip(-0.9, 0.9))
        targets = (1 + np.concatenate(corrections)[:, None] * POINTS) / 2 * SIGNS
        return np.concatenate(inputs), targets.astype(np.float32)

    network = new_network([draw()[0].shape[1], *_HIDDEN], random)
    optimiser, rounds = Soap(network.parameters), max(samples // (size * len(cases)), 1)
    for number in (bar := trange(rounds, desc="fitting the cube", unit="round")):
        (inputs, targets), errors = draw(), []
        for batch in np.array_split(random.permutation(len(inputs)), _BATCHES_A_ROUND):
            *layers, outputs = network.activations(inputs[batch], SIGNS)
            gradients = gradients_of(network, layers, outputs, targets[batch], None, 0, CENTRING)
            optimiser.step(gradients, _RATE * (1 - number / rounds))
            errors.append(np.square((outputs - targets[batch]) @ POINTS).mean())
        bar.set_postfix_str(f"error in equity {np.mean(errors) ** 0.5:.4f}", refresh=False)
    network.save(output)
