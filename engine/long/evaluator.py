"""The chances in long nardy, by the network alone or one roll ahead."""

from collections.abc import Sequence

import numpy as np

from engine.chances import ROLLS, Floats, flipped
from engine.long import features
from engine.long.boards import Counts, best_of_each, play_rolls, to_counts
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
        chunks = (
            (mine[at : at + _CHUNK], theirs[at : at + _CHUNK]) for at in range(0, len(mine), _CHUNK)
        )
        return np.concatenate(
            [self._network(features.features(*c), features.possible(*c)) for c in chunks]
        )

    def after_replies(self, mine: Counts, theirs: Counts, worth: Floats) -> Floats:
        each = np.repeat(np.arange(len(mine)), len(ROLLS))
        high, low = np.tile(_HIGH, len(mine)), np.tile(_LOW, len(mine))
        replies = play_rolls(theirs[each], mine[each], high, low)
        chances = flipped(self.after(replies.mine, mine[each][replies.game]))
        best = chances[best_of_each(replies.game, -(chances @ worth))]
        by_roll = best.reshape(len(mine), len(ROLLS), -1)
        if (over := ~mine.any(axis=1)).any():
            by_roll[over] = self.after(mine[over], theirs[over])[:, None]
        return by_roll


def _as_counts(positions: Sequence[Position]) -> tuple[Counts, Counts]:
    return to_counts([each.mine for each in positions]), to_counts(
        [each.theirs for each in positions]
    )
