"""Trains the long nardy network by self-play, with TD(λ) targets."""

from pathlib import Path
from typing import NamedTuple

import numpy as np
from tqdm import trange

from engine.chances import POINTS, Floats, flipped
from engine.long import features, heuristic
from engine.long.boards import Counts, Ints, Results, best_of_each
from engine.long.evaluator import LongEvaluator
from engine.long.games import duel, play_games
from engine.network import Network
from engine.training.fitting import Adam, fading, new_network

_HIDDEN = [128, 48]
_GAMES_A_ROUND = 256
_BATCH = 256
_LAMBDA = 0.75
_DARING = 0.004
"""Noise in equity, so that close second choices are tried too."""
_CHECK_EVERY = 25


class _Turn(NamedTuple):
    games: Ints
    mine: Counts
    theirs: Counts
    chances: Floats


def train_long(output: Path, games: int, seed: int, check_pairs: int = 200) -> None:
    random = np.random.default_rng(seed)
    adam = Adam(new_network([features.COUNT, *_HIDDEN], random))
    rounds = max(games // _GAMES_A_ROUND, 1)
    for number in (bar := trange(rounds, desc="self-play", unit="round")):
        mine, theirs, targets = _self_play(adam.network, random)
        rate = fading(1e-3, 2e-5, number / rounds)
        for batch in np.array_split(random.permutation(len(mine)), len(mine) // _BATCH):
            sides = mine[batch], theirs[batch]
            adam.step(features.features(*sides), features.possible(*sides), targets[batch], rate)
        if (rounds - 1 - number) % _CHECK_EVERY == 0:
            adam.network.save(output)
            bar.set_postfix_str(
                f"wins {_against_heuristic(adam.network, check_pairs):.1%} against the heuristic"
            )


def _self_play(network: Network, random: np.random.Generator) -> tuple[Counts, Counts, Floats]:
    evaluator, turns = LongEvaluator(network), list[_Turn]()

    def choose(results: Results, theirs: Counts, live: Ints) -> Ints:
        chances = evaluator.after(results.mine, theirs)
        noise = random.normal(0, _DARING, len(chances))
        best = best_of_each(results.game, chances @ POINTS + noise)
        turns.append(_Turn(live, results.mine[best], theirs[best], chances[best]))
        return best

    play_games(choose, choose, _GAMES_A_ROUND, random)
    onward, targets = np.zeros((_GAMES_A_ROUND, len(POINTS)), dtype=np.float32), []
    for turn in reversed(turns):
        over = ~turn.mine.any(axis=1, keepdims=True)
        targets.append(np.where(over, turn.chances, flipped(onward[turn.games])))
        onward[turn.games] = (1 - _LAMBDA) * turn.chances + _LAMBDA * targets[-1]
    mine = np.concatenate([turn.mine for turn in turns])
    theirs = np.concatenate([turn.theirs for turn in turns])
    return mine, theirs, np.concatenate(targets[::-1])


def _against_heuristic(network: Network, pairs: int) -> float:
    evaluator = LongEvaluator(network)
    points = duel(
        lambda results, theirs, _: best_of_each(
            results.game, evaluator.after(results.mine, theirs) @ POINTS
        ),
        lambda results, theirs, _: best_of_each(
            results.game, heuristic.scores(results.mine, theirs)
        ),
        pairs,
        seed=0,
    )
    return float((points > 0).mean())
