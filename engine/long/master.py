"""The master's chances in long nardy: a large network, and the table once both sides are home."""

import numpy as np

from engine.chances import POINTS, ROLL_ODDS, ROLLS, Floats, flipped
from engine.long import features
from engine.long.bearoff import Bearoff, is_home
from engine.long.boards import Counts, Results
from engine.long.evaluator import LongEvaluator
from engine.long.master_features import master_features
from engine.network import Network

_SHORTLIST, _WITHIN = 4, 0.08


class MasterEvaluator(LongEvaluator):
    """In look-ahead, the `quick` evaluator picks the few replies that the network is shown."""

    def __init__(self, network: Network, bearoff: Bearoff, quick: LongEvaluator) -> None:
        super().__init__(network)
        self._bearoff, self._quick = bearoff, quick

    def _chances(self, mine: Counts, theirs: Counts) -> Floats:
        inputs = master_features(mine, theirs, self._bearoff)
        chances = self._network(inputs, features.possible(mine, theirs))
        if (home := is_home(mine) & is_home(theirs)).any():
            chances[home] = self._bearoff.chances(mine[home], theirs[home])
        return chances

    def _shortlist(self, plays: Results, theirs: Counts) -> Results:
        facing = theirs[plays.game]
        equities = self._quick.after(plays.mine, facing) @ POINTS
        order = np.lexsort((-equities, plays.game))
        first = np.searchsorted(plays.game, plays.game)
        close = equities[order[first]] - equities[order] <= _WITHIN
        wanted = close & (np.arange(len(order)) - first < _SHORTLIST)
        kept = order[wanted | (is_home(plays.mine) & is_home(facing))[order]]
        return Results(plays.game[kept], plays.mine[kept])


class OneRollFurther(MasterEvaluator):
    """Judges each best reply by the mover's own best answer to it."""

    def _after_each_roll(self, mine: Counts, theirs: Counts, worth: Floats) -> Floats:
        replies, chances = self.best_replies(mine, theirs, worth)
        facing = np.repeat(mine, len(ROLLS), axis=0)
        if (going := replies.any(axis=1) & facing.any(axis=1)).any():
            answers = self.best_replies(replies[going], facing[going], -flipped(worth))[1]
            chances[going] = flipped(ROLL_ODDS @ answers.reshape(going.sum(), len(ROLLS), -1))
        return chances
