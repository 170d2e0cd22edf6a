"""The chances in long nardy, by the network alone or one roll ahead."""

from collections.abc import Sequence

import numpy as np

from engine.chances import ROLLS, Floats, flipped
from engine.long import features
from engine.long.boards import Counts, Results, best_of_each, play_rolls, to_counts
from engine.network import Network
from rules import Position

_CHUNK = 1024
"""How many rows are evaluated at once, so that their features fit the processor's cache."""
_HIGH, _LOW = np.array(ROLLS).T


class LongEvaluator:
    def __init__(self, network: Network) -> None:
        self._network = network

    def glance(self, positions: Sequence[Position]) -> Floats:
        return self.after(*_as_counts(positions))

    def replies(self, positions: Sequence[Position], worth: Floats) -> Floats:
        return self.after_replies(*_as_counts(positions), worth)

    def after(self, mine: Counts, theirs: Counts) -> Floats:
        chunks = (slice(at, at + _CHUNK) for at in range(0, len(mine), _CHUNK))
        return np.concatenate([self._chances(mine[at], theirs[at]) for at in chunks])

    def after_replies(self, mine: Counts, theirs: Counts, worth: Floats) -> Floats:
        by_roll = self._after_each_roll(mine, theirs, worth).reshape(len(mine), len(ROLLS), -1)
        if (over := ~mine.any(axis=1)).any():
            by_roll[over] = self.after(mine[over], theirs[over])[:, None]
        return by_roll

    def best_replies(self, mine: Counts, theirs: Counts, worth: Floats) -> tuple[Counts, Floats]:
        """For each position and each of `ROLLS`, the opponent's side after the best reply, and the
        mover's chances."""
        facing = np.repeat(mine, len(ROLLS), axis=0)
        high, low = np.tile(_HIGH, len(mine)), np.tile(_LOW, len(mine))
        replies = play_rolls(np.repeat(theirs, len(ROLLS), axis=0), facing, high, low)
        replies = self._shortlist(replies, facing)
        chances = flipped(self.after(replies.mine, facing[replies.game]))
        best = best_of_each(replies.game, -(chances @ worth))
        return replies.mine[best], chances[best]

    def _after_each_roll(self, mine: Counts, theirs: Counts, worth: Floats) -> Floats:
        return self.best_replies(mine, theirs, worth)[1]

    def _chances(self, mine: Counts, theirs: Counts) -> Floats:
        return self._network(features.features(mine, theirs), features.possible(mine, theirs))

    def _shortlist(self, plays: Results, theirs: Counts) -> Results:
        """The plays that are worth evaluating."""
        return plays


def _as_counts(positions: Sequence[Position]) -> tuple[Counts, Counts]:
    mine, theirs = zip(*positions, strict=True)
    return to_counts(mine), to_counts(theirs)
