"""The chances when both sides are home, from a table of how many rolls each side needs.

The table has all 54,264 ways to stand in a home. A side is taken to play for the fewest rolls on
average, or for its first checker where a mars is at stake.
"""

from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from engine.chances import Floats
from engine.long.boards import Counts, Ints
from rules.position import HOME

MOST_ROLLS = 32
CERTAIN = 2**16 - 1
"""How the table writes a chance of 1."""

_DIGITS = 16 ** np.arange(HOME)


@dataclass(frozen=True)
class Bearoff:
    keys: Ints
    """Each side's `key_of`, in rising order."""
    last: NDArray[np.uint16]
    """[side, n]: the chance that its last checker is off within n rolls."""
    first: NDArray[np.uint16]
    """[side, n]: the chance that its first checker is off within n rolls."""

    @classmethod
    def load(cls, path: Path) -> "Bearoff":
        with np.load(path) as stored:
            return cls(stored["keys"], stored["last"], stored["first"])

    def save(self, path: Path) -> None:
        np.savez_compressed(path, keys=self.keys, last=self.last, first=self.first)

    def chances(self, mine: Counts, theirs: Counts) -> Floats:
        """The chances of the player who has just moved."""
        (my_last, my_first), (their_last, their_first) = self._rolls(mine), self._rolls(theirs)
        my_end, their_end = (np.diff(each, prepend=0) for each in (my_last, their_last))
        win = (my_end * (1 - their_last)).sum(axis=1)
        mars = np.minimum((my_end * (1 - their_first)).sum(axis=1), win)
        lost_mars = np.minimum((their_end[:, 1:] * (1 - my_first[:, :-1])).sum(axis=1), 1 - win)
        none = np.zeros_like(win)
        outcomes = none, mars, win - mars, 1 - win - lost_mars, lost_mars, none
        return np.stack(outcomes, axis=1).astype(np.float32).clip(0, 1)

    def mean_rolls(self, side: Counts) -> Floats:
        """How many rolls each side needs on average, or 0 for one that is not home."""
        return np.asarray(self._means[self._rows(side)] * is_home(side))

    @cached_property
    def _means(self) -> Floats:
        return np.asarray(MOST_ROLLS - self.last.sum(axis=1) / CERTAIN, dtype=np.float32)

    def _rolls(self, side: Counts) -> tuple[Floats, Floats]:
        rows = self._rows(side)
        last, first = np.array([self.last[rows], self.first[rows]], dtype=np.float32) / CERTAIN
        return last, first

    def _rows(self, side: Counts) -> Ints:
        return np.searchsorted(self.keys, key_of(side))


def key_of(side: Counts) -> Ints:
    """The checkers in a home, as one number."""
    return np.asarray(side[:, :HOME] @ _DIGITS)


def is_home(side: Counts) -> NDArray[np.bool_]:
    return np.asarray(~side[:, HOME:].any(axis=1))
