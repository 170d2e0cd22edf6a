"""The chances of a game's six outcomes, along the last axis of an array, best outcome first."""

from collections.abc import Callable
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from rules import Roll, WinKind

Floats: TypeAlias = NDArray[np.float32]

POINTS: Floats = np.array([3, 2, 1, -1, -2, -3], dtype=np.float32)
ROLLS = [(high, low) for high in range(1, 7) for low in range(1, high + 1)]
ROLL_ODDS: Floats = np.array([(2 - (high == low)) / 36 for high, low in ROLLS], dtype=np.float32)
_TILTS: Floats = np.exp(np.outer(np.sinh(np.linspace(-4, 4, 17)) / 8, POINTS), dtype=np.float32)


def flipped(chances: Floats) -> Floats:
    """The same chances as the opponent sees them."""
    return chances[..., ::-1]


def tilted(
    chances: Floats, wanted: NDArray[np.float64], worth: Callable[[Floats], NDArray[np.float64]]
) -> Floats:
    """Each row shifted towards its better or worse outcomes, until its `worth` is the one `wanted`
    or as near as may be. An impossible outcome stays impossible."""
    tried = chances.clip(0)[:, None] * _TILTS
    tried /= tried.sum(axis=-1, keepdims=True)
    worths, rows = worth(tried), np.arange(len(chances))
    above = (worths < wanted[:, None]).sum(axis=1).clip(1, len(_TILTS) - 1)
    low, high = worths[rows, above - 1], worths[rows, above]
    share = ((wanted - low) / np.maximum(high - low, 1e-9)).clip(0, 1)[:, None]
    return np.asarray((1 - share) * tried[rows, above - 1] + share * tried[rows, above], np.float32)


def certain(kind: WinKind) -> Floats:
    return np.asarray(np.equal(POINTS, kind), dtype=np.float32)


def roll_index(roll: Roll) -> int:
    """A roll's index in `ROLLS`."""
    return ROLLS.index((max(roll), min(roll)))
