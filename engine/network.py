"""A small neural network from a position's features to its chances."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from engine.chances import Floats

WEIGHTS = Path(__file__).with_name("weights")


@dataclass
class Network:
    parameters: list[Floats]
    """Each layer's weights, then its biases."""

    @classmethod
    def load(cls, path: Path) -> "Network":
        with np.load(path) as stored:
            return cls([stored[f"arr_{index}"] for index in range(len(stored))])

    def save(self, path: Path) -> None:
        np.savez_compressed(path, *self.parameters)

    def __call__(self, features: Floats, possible: NDArray[np.bool_]) -> Floats:
        """The chances for each row of features. `possible` marks the outcomes not yet ruled out."""
        return self.activations(features, possible)[-1]

    def activations(self, features: Floats, possible: NDArray[np.bool_]) -> list[Floats]:
        layers = [features]
        for at in range(0, len(self.parameters), 2):
            if at:
                np.maximum(layers[-1], 0, out=layers[-1])
            layers.append(layers[-1] @ self.parameters[at])
            layers[-1] += self.parameters[at + 1]
        scores = np.where(possible, layers[-1], -np.inf)
        odds = np.exp(np.maximum(scores - scores.max(axis=1, keepdims=True), -30)) * possible
        layers[-1] = odds / odds.sum(axis=1, keepdims=True)
        return layers
