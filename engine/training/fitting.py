"""Gradient descent for a network."""

from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from engine.chances import POINTS, Floats
from engine.network import Network

CENTRING = 1e-5

_EQUITY_WEIGHT = 1.0
"""Plays are ranked by equity, so an error in it costs more than its share of the cross-entropy."""


def new_network(sizes: list[int], random: np.random.Generator) -> Network:
    parameters = []
    for inputs, outputs in pairwise([*sizes, len(POINTS)]):
        parameters.append(random.normal(0, inputs**-0.5, (inputs, outputs)).astype(np.float32))
        parameters.append(np.zeros(outputs, dtype=np.float32))
    return Network(parameters)


def gradients_of(
    network: Network,
    layers: list[Floats],
    chances: Floats,
    target: Floats,
    side_error: Floats | None = None,
    equity_weight: float = _EQUITY_WEIGHT,
    centring: float = 0,
) -> list[Floats]:
    """The gradient for each parameter. `side_error` joins in at the last hidden layer.

    `centring` pulls the outputs' common level to 0. It has no effect on the chances, so in a long
    fit nothing else stops rounding errors from driving it away.
    """
    equity = chances @ POINTS
    miss = equity - target @ POINTS
    error = chances - target + equity_weight * miss[:, None] * chances * (POINTS - equity[:, None])
    if centring:
        scores = layers[-1] @ network.parameters[-2] + network.parameters[-1]
        error += centring * chances * (chances * scores).sum(axis=1, keepdims=True)
    gradients: list[Floats] = []
    for index in reversed(range(len(layers))):
        # A chance near 0 would make slow subnormal numbers.
        if index == len(layers) - 1:
            error[abs(error) < 1e-9] = 0
        gradients[:0] = layers[index].T @ error, error.sum(axis=0)
        if index:
            error = error @ network.parameters[2 * index].T
            if side_error is not None and index == len(layers) - 1:
                error += side_error
            error *= layers[index] > 0
    return gradients


class Adam:
    def __init__(self, network: Network) -> None:
        self.network = network
        self._means = [np.zeros_like(each) for each in network.parameters]
        self._squares = [np.zeros_like(each) for each in network.parameters]
        self._steps = 0

    def step(
        self, features: Floats, possible: NDArray[np.bool_], target: Floats, rate: float
    ) -> float:
        """Returns the mean squared error in equity before the step."""
        parameters = self.network.parameters
        *layers, chances = self.network.activations(features, possible)
        gradients, miss = (
            gradients_of(self.network, layers, chances, target),
            (chances - target) @ POINTS,
        )
        self._steps += 1
        rate *= (1 - 0.999**self._steps) ** 0.5 / (1 - 0.9**self._steps)
        for each, gradient, mean, square in zip(
            parameters, gradients, self._means, self._squares, strict=True
        ):
            # The floor keeps an unused weight's averages from becoming slow subnormal numbers.
            gradient += 1e-12
            mean += 0.1 * (gradient - mean)
            square += 0.001 * (gradient * gradient - square)
            each -= rate * mean / (np.sqrt(square) + 1e-6)
        return float(miss @ miss) / len(miss)


def fading(start: float, end: float, progress: float) -> float:
    return float(end + (start - end) * (1 + np.cos(np.pi * progress)) / 2)
