import numpy as np
import pytest

from engine.long.bearoff import Bearoff
from engine.network import WEIGHTS, Network
from engine.training import long_master
from engine.training.long import train_long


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


def test_the_weights_are_under_ten_megabytes():
    assert sum(path.stat().st_size for path in WEIGHTS.iterdir()) < 10_000_000
