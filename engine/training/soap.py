"""The SOAP optimiser (Vyas et al., 2024): Adam, along the main axes of each layer's gradients.

A board's inputs are strongly correlated, so it fits far more closely than Adam in the same time.
"""

import numpy as np

from engine.chances import Floats

_SAMPLE_EVERY = 3
_TURN_EVERY = 60
_WARM_UP = 100
_DECAY = 0.03
"""How fast weights shrink, against the rate. Without it they grow until training breaks down."""


class Soap:
    def __init__(self, parameters: list[Floats]) -> None:
        """`parameters` are each layer's weights, then its biases. They are changed in place."""
        self._layers = [_Layer(*parameters[at : at + 2]) for at in range(0, len(parameters), 2)]
        self._steps = 0

    def step(self, gradients: list[Floats], rate: float) -> None:
        rate *= min(self._steps / _WARM_UP, 1)
        for index, layer in enumerate(self._layers):
            gradient = np.vstack(gradients[2 * index : 2 * index + 2])
            if self._steps % _SAMPLE_EVERY == 0:
                layer.sample(gradient)
            if self._steps % _TURN_EVERY == 0:
                layer.turn()
            layer.descend(gradient, rate)
        self._steps += 1


class _Layer:
    """One layer's averages. Its biases count as one more row of its weights."""

    def __init__(self, weights: Floats, biases: Floats) -> None:
        self._weights, self._biases = weights, biases
        shape = len(weights) + 1, len(biases)
        self._spreads = [np.zeros((size, size), dtype=np.float32) for size in shape]
        self._axes = [np.eye(size, dtype=np.float32) for size in shape]
        self._mean, self._square = np.zeros((2, *shape), dtype=np.float32)

    def sample(self, gradient: Floats) -> None:
        for spread, side in zip(self._spreads, (gradient, gradient.T), strict=True):
            # The floor keeps an unused input's averages from becoming slow subnormal numbers.
            spread += 0.01 * (side @ side.T - spread) + 1e-20

    def turn(self) -> None:
        """Move to the gradients' present axes, and carry the averages over."""
        axes = [
            np.linalg.eigh(spread.astype(float))[1].astype(np.float32) for spread in self._spreads
        ]
        for each in axes:
            each[abs(each) < 1e-7] = 0
        left, right = axes[0].T @ self._axes[0], self._axes[1].T @ axes[1]
        self._mean = left @ self._mean @ right
        self._square, self._axes = left**2 @ self._square @ right**2, axes

    def descend(self, gradient: Floats, rate: float) -> None:
        left, right = self._axes
        turned = left.T @ gradient @ right + 1e-12
        self._mean += 0.07 * (turned - self._mean)
        self._square += 0.01 * (turned * turned - self._square)
        change = left @ (rate * self._mean / (np.sqrt(self._square) + 1e-5)) @ right.T
        self._weights -= change[:-1] + rate * _DECAY * self._weights
        self._biases -= change[-1]
