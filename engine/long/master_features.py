"""What the master's network is told of a position, beyond what the quick network is."""

import numpy as np

from engine.chances import Floats
from engine.long import features
from engine.long.bearoff import Bearoff
from engine.long.boards import Counts
from rules.position import HEAD, HOME

_GAP = np.arange(HEAD)[None, :] - np.arange(HEAD)[:, None]
_ONE_DIE_BEHIND = ((_GAP >= 1) & (_GAP <= 6)).astype(np.float32) / 3
_HEAD_SIZES = np.array([4, 6, 9, 12, 15], dtype=np.int8)[:, None]
_SIDE = 2 * HEAD + len(_HEAD_SIZES) + 2 * 6 + 1
COUNT = features.COUNT + 2 * _SIDE


def master_features(mine: Counts, theirs: Counts, bearoff: Bearoff) -> Floats:
    """The network's inputs, from the side of the player who has just moved."""
    rows = np.empty((COUNT, len(mine)), dtype=np.float32)
    rows[: features.COUNT] = features.features(mine, theirs).T
    for side, own, enemy in zip(
        np.split(rows[features.COUNT :], 2), (mine, theirs), (theirs, mine), strict=True
    ):
        _side(side, np.ascontiguousarray(own.T), np.roll(enemy.T, HEAD // 2, axis=0) == 0)
        side[-1] = bearoff.mean_rolls(own) / 4
    return rows.T


def _side(rows: Floats, points: Counts, is_open: Counts) -> None:
    spares = np.maximum(points - 1, 0)
    rows[:HEAD] = points >= 3
    # For each empty point, how many points could take it with one die and still be held.
    covers = _ONE_DIE_BEHIND @ (spares > 0).astype(np.float32)
    rows[HEAD : 2 * HEAD] = covers * (is_open & (points == 0))
    at = 2 * HEAD + len(_HEAD_SIZES)
    rows[2 * HEAD : at] = points[-1] >= _HEAD_SIZES
    # Time in hand: how often each die can be played without giving up a point, and at all.
    spares[-1] = np.minimum(spares[-1], 1)
    for die in range(1, 7):
        steps = np.zeros_like(points)
        for start in range(HOME, HEAD, die):
            landing = slice(start - die, min(start, HEAD - die))
            steps[start : start + die] = is_open[landing] * (1 + steps[landing])
        for checkers in (spares, points):
            rows[at] = np.sqrt((steps * checkers.astype(np.float32)).sum(axis=0) * die) / 6
            at += 1
