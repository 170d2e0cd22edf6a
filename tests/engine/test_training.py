import numpy as np
import pytest

from engine.chances import POINTS
from engine.judges import quick_judge_of
from engine.long.bearoff import Bearoff
from engine.long.boards import play_rolls, to_counts
from engine.network import WEIGHTS, Network
from engine.training import long_master
from engine.training.long import train_long
from engine.training.shortlists import shortlists
from rules import Variant
from tests.rules.test_properties import random_turns


def same_weights(folder):
    first, second = (Network.load(folder / f"{name}.npz").parameters for name in "ab")
    return all(map(np.array_equal, first, second))


def test_the_quick_networks_training_is_repeatable(tmp_path):
    for name in "ab":
        train_long(tmp_path / f"{name}.npz", games=1, seed=3, check_pairs=1)
    assert same_weights(tmp_path)


def test_the_masters_training_ends_the_same_after_an_interruption(tmp_path, monkeypatch):
    quick, bearoff = Network.load(WEIGHTS / "long.npz"), Bearoff.load(WEIGHTS / "bearoff.npz")
    checkpoint, samples = tmp_path / "checkpoint", long_master._samples

    def train(name):
        long_master.train_master(tmp_path / f"{name}.npz", checkpoint, quick, bearoff, 6, seed=3)

    def stop_in_the_third_round(learner, turns):
        if learner.rounds_done == 2:
            raise InterruptedError
        return samples(learner, turns)

    monkeypatch.setattr(long_master, "_GAMES_A_ROUND", 2)
    monkeypatch.setattr(long_master, "_SAVE_EVERY", 1)
    train("a")
    with monkeypatch.context() as patch, pytest.raises(InterruptedError):
        patch.setattr(long_master, "_samples", stop_in_the_third_round)
        train("b")
    assert checkpoint.exists()
    train("b")
    assert same_weights(tmp_path) and not checkpoint.exists()


def test_the_compiled_shortlists_are_the_best_plays_of_the_quick_network():
    """It is here so that one process compiles them, which is slow, for it and the training."""
    turns = [turn[:2] for turn in random_turns(Variant.LONG)][::5]
    positions, rolls = zip(*turns, strict=True)
    mine, theirs = map(to_counts, zip(*positions, strict=True))
    dice, quick = np.array(rolls), quick_judge_of(Variant.LONG).evaluator
    every = play_rolls(mine, theirs, dice.max(axis=1), dice.min(axis=1))
    weights = tuple(Network.load(WEIGHTS / "long.npz").parameters)
    game, sides, _ = shortlists(weights, mine, theirs, dice, np.ones(len(mine)), 3, 6.0)
    all_equities = quick.after(every.mine, theirs[every.game]) @ POINTS
    equities = quick.after(sides, theirs[game]) @ POINTS
    for n in range(len(mine)):
        best = np.sort(all_equities[every.game == n])[::-1][:3]
        assert equities[game == n] == pytest.approx(best, abs=1e-4)
        assert all(
            side in every.mine[every.game == n].tolist() for side in sides[game == n].tolist()
        )


def test_the_weights_are_under_ten_megabytes():
    assert sum(path.stat().st_size for path in WEIGHTS.iterdir()) < 10_000_000
