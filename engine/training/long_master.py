"""Trains the long nardy master's network by self-play, with TD(λ) targets.

The quick network shortlists the plays. A second output learns each roll's luck, which is taken out
of the targets: its mean over the rolls is 0, so it removes noise and adds no bias.
"""

import pickle
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from tqdm import tqdm

from engine.chances import POINTS, ROLL_ODDS, ROLLS, Floats, flipped
from engine.long import features, master_features
from engine.long.bearoff import Bearoff, is_home
from engine.long.boards import CHECKERS, Ints, best_of_each
from engine.network import Network
from engine.training.fitting import gradients_of, new_network
from engine.training.shortlists import shortlists
from engine.training.soap import Soap
from rules.position import HEAD

_HIDDEN = [256, 128, 96]
_GAMES_A_ROUND = 384
_BATCH = 1536
_RATE, _FADING_SHARE = 9e-4, 0.7
_LAMBDA = 0.7
_SHORTLIST, _WITHIN = 3, 0.05
_DARING = 0.004
"""Noise in equity, so that close second choices are tried too."""
_STRAYING = 0.02
"""The share of plays made at random, so that a beginner's positions are judged well too."""
_LUCK_WEIGHT, _SMALL_CHANCE = 2, 0.05
_LARGE_ACTIVATION, _RESTRAINT = 10, 1e-3
_SAVE_EVERY = 20
_DICE = np.array(ROLLS)


class _Turn(NamedTuple):
    """One play in each game that is still going."""

    games: Ints
    roll: Ints
    best: Floats
    """The chances after the best play."""
    strayed: NDArray[np.bool_]
    inputs: Floats
    possible: NDArray[np.bool_]
    chances: Floats
    hidden: Floats
    going: NDArray[np.bool_]
    """Whether the game goes on. It stops once the table knows the chances."""


class _Samples(NamedTuple):
    inputs: Floats
    possible: NDArray[np.bool_]
    targets: Floats
    roll: Ints
    """The opponent's next roll."""
    then: Floats
    """The chances after that roll is played."""


@dataclass
class _Learner:
    network: Network
    luck: list[Floats]
    """The weights and biases from the last hidden layer to each roll's change in the outputs."""
    optimiser: Soap
    random: np.random.Generator
    rounds_done: int = 0

    def luck_of(self, hidden: Floats, chances: Floats, roll: Ints) -> Floats:
        by_roll = (hidden @ self.luck[0] + self.luck[1]).reshape(len(roll), len(ROLLS), len(POINTS))
        change = by_roll[np.arange(len(roll)), roll] - ROLL_ODDS @ by_roll
        return np.asarray(chances * (change - (chances * change).sum(axis=1, keepdims=True)))

    def fit(self, batch: _Samples, rate: float) -> Floats:
        """Take one step. Returns the mean square of a roll's luck, and of the part not foreseen."""
        *layers, chances = self.network.activations(batch.inputs, batch.possible)
        miss = chances + self.luck_of(layers[-1], chances, batch.roll) - batch.then
        miss[abs(miss) < 1e-9] = 0
        rolled = np.eye(len(ROLLS), dtype=np.float32)[batch.roll] - ROLL_ODDS
        # Luck is in proportion to a chance, so one near 0 would ask for a change without limit.
        weight = np.minimum(chances / _SMALL_CHANCE, 1)
        # The same change in every output does nothing, so a pull that way would never end.
        pull = weight * (miss - np.average(miss, axis=1, weights=weight, keepdims=True))
        pull[abs(pull) < 1e-9] = 0
        error = _LUCK_WEIGHT * (rolled[:, :, None] * pull[:, None, :]).reshape(len(miss), -1)
        too_large = _RESTRAINT * np.maximum(layers[-1] - _LARGE_ACTIVATION, 0)
        gradients = gradients_of(
            self.network, layers, chances, batch.targets, error @ self.luck[0].T + too_large
        )
        self.optimiser.step([*gradients, layers[-1].T @ error, error.sum(axis=0)], rate)
        return np.asarray(np.square(np.stack([chances - batch.then, miss]) @ POINTS).mean(axis=1))


def train_master(
    output: Path, checkpoint: Path, quick: Network, bearoff: Bearoff, games: int, seed: int
) -> None:
    """Train, or go on from the checkpoint, which is removed at the end."""
    learner = pickle.loads(checkpoint.read_bytes()) if checkpoint.exists() else _new_learner(seed)
    rounds, size = max(games // _GAMES_A_ROUND, 1), min(games, _GAMES_A_ROUND)
    checkpoint.parent.mkdir(parents=True, exist_ok=True)
    first = learner.rounds_done
    for number in (bar := tqdm(range(first, rounds), "self-play", rounds, initial=first)):
        samples = _samples(learner, _self_play(learner, quick, bearoff, size))
        rate = _RATE * min((1 - number / rounds) / _FADING_SHARE, 1)
        order = learner.random.permutation(len(samples.roll))
        misses = [
            learner.fit(_Samples._make(each[batch] for each in samples), rate)
            for batch in np.array_split(order, max(len(order) // _BATCH, 1))
        ]
        luck, unforeseen = np.mean(misses, axis=0) ** 0.5
        bar.set_postfix_str(f"luck {luck:.4f}, unforeseen {unforeseen:.4f}", refresh=False)
        learner.rounds_done += 1
        if learner.rounds_done % _SAVE_EVERY == 0:
            checkpoint.with_suffix(".new").write_bytes(pickle.dumps(learner))
            checkpoint.with_suffix(".new").replace(checkpoint)
    learner.network.save(output)
    checkpoint.unlink(missing_ok=True)


def _new_learner(seed: int) -> _Learner:
    random, outputs = np.random.default_rng(seed), len(ROLLS) * len(POINTS)
    network = new_network([master_features.COUNT, *_HIDDEN], random)
    luck = [np.zeros(shape, dtype=np.float32) for shape in ((_HIDDEN[-1], outputs), outputs)]
    return _Learner(network, luck, Soap([*network.parameters, *luck]), random)


def _self_play(learner: _Learner, quick: Network, bearoff: Bearoff, count: int) -> list[_Turn]:
    random, live, turns = learner.random, np.arange(count), []
    mine = np.zeros((count, HEAD), dtype=np.int8)
    mine[:, -1] = CHECKERS
    theirs = mine.copy()
    while len(live):
        roll = np.searchsorted(np.cumsum(ROLL_ODDS)[:-1], random.random(len(live)))
        strays = random.random(len(live)) / _STRAYING
        game, sides, strayed = shortlists(
            tuple(quick.parameters), mine, theirs, _DICE[roll], strays, _SHORTLIST, _WITHIN
        )
        facing = theirs[game]
        inputs = master_features.master_features(sides, facing, bearoff)
        possible = features.possible(sides, facing)
        *layers, chances = learner.network.activations(inputs, possible)
        if (home := is_home(sides) & is_home(facing)).any():
            chances[home] = bearoff.chances(sides[home], facing[home])
        equities = chances @ POINTS
        best = best_of_each(game, equities - 9 * strayed)
        made = best_of_each(game, equities + random.normal(0, _DARING, len(game)) + 9 * strayed)
        going = ~home[made] & sides[made].any(axis=1)
        kept = (each[made] for each in (strayed, inputs, possible, chances, layers[-1]))
        turns.append(_Turn._make((live, roll, chances[best], *kept, going)))
        mine, theirs, live = theirs[going], sides[made][going], live[going]
    return turns


def _samples(learner: _Learner, turns: list[_Turn]) -> _Samples:
    surprise, parts = np.zeros((len(turns[0].games), len(POINTS)), dtype=np.float32), []
    for turn, reply in zip(turns[-2::-1], turns[:0:-1], strict=True):
        chances, then = turn.chances[turn.going], flipped(reply.best)
        later = _LAMBDA * flipped(surprise[reply.games]) * ~reply.strayed[:, None]
        luck = learner.luck_of(turn.hidden[turn.going], chances, reply.roll)
        surprise[reply.games] = then - luck - chances + later
        possible = turn.possible[turn.going]
        targets = (chances + surprise[reply.games]) * possible
        targets /= targets.sum(axis=1, keepdims=True)
        parts.append(_Samples(turn.inputs[turn.going], possible, targets, reply.roll, then))
    return _Samples._make(np.concatenate(each) for each in zip(*parts, strict=True))
