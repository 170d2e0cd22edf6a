"""The chances of a game's six outcomes, along the last axis of an array, best outcome first."""

from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from rules import Roll, WinKind

Floats: TypeAlias = NDArray[np.float32]

POINTS: Floats = np.array([3, 2, 1, -1, -2, -3], dtype=np.float32)
ROLLS = [(high, low) for high in range(1, 7) for low in range(1, high + 1)]
ROLL_ODDS: Floats = np.array([(2 - (high == low)) / 36 for high, low in ROLLS], dtype=np.float32)


def flipped(chances: Floats) -> Floats:
    """The same chances as the opponent sees them."""
    return chances[..., ::-1]


def certain(kind: WinKind) -> Floats:
    return np.asarray(np.equal(POINTS, kind), dtype=np.float32)


def roll_index(roll: Roll) -> int:
    """A roll's index in `ROLLS`."""
    return ROLLS.index((max(roll), min(roll)))
