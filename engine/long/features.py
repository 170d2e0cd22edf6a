"""What the long nardy network is told of a position."""

import numpy as np
from numpy.typing import NDArray

from engine.chances import Floats
from engine.long.boards import CHECKERS, HOME_POINTS, Counts, Ints, across, masks, rearmost
from rules.position import HEAD, HOME

_POINTS = np.arange(1, HEAD + 1)
_GAP = _POINTS[None, :] - ((_POINTS + 11) % HEAD + 1)[:, None]
_IN_THE_WAY = ((_GAP >= 1) & (_GAP <= 6)).astype(np.float32) / 4
"""For each enemy point, the points of mine from which one die would land on it."""
TOTALS = np.array(
    [
        _POINTS / 120,
        np.maximum(_POINTS - HOME, 0) / 90,
        (_POINTS - 1) // 6 / 15,
        np.maximum(3 - _POINTS, 0) / 8,
        *((quarter == (_POINTS - 1) // 6) / 8 for quarter in range(4)),
        np.full(HEAD, 1 / 8),
    ],
    dtype=np.float32,
).T
"""Pips, pips to get home, quarters to cross, wasted pips, checkers in each quarter and in all."""
SIDE = 4 * HEAD + TOTALS.shape[1] + 3 * 6 + 4 * 2 + 2
COUNT = 2 * SIDE + 2


def features(mine: Counts, theirs: Counts) -> Floats:
    """The network's inputs, from the side of the player who has just moved."""
    rows = np.empty((COUNT, len(mine)), dtype=np.float32)
    own, enemy = masks(mine), masks(theirs)
    own_points, enemy_points = np.ascontiguousarray(mine.T), np.ascontiguousarray(theirs.T)
    _side(rows[:SIDE], own_points, own, enemy_points, enemy)
    _side(rows[SIDE:-2], enemy_points, enemy, own_points, own)
    lead = rows[SIDE + 4 * HEAD] - rows[4 * HEAD]
    rows[-2] = lead * 4
    rows[-1] = lead * 4 / np.sqrt(rows[4 * HEAD] + 0.05)
    return rows.T


def possible(mine: Counts, theirs: Counts) -> NDArray[np.bool_]:
    outcomes = np.zeros((len(mine), 6), dtype=bool)
    outcomes[:, 1] = theirs.sum(axis=1) == CHECKERS
    left = mine.sum(axis=1)
    outcomes[:, 2] = (left > 0) | ~outcomes[:, 1]
    outcomes[:, 3], outcomes[:, 4] = left > 0, left == CHECKERS
    return outcomes


def _side(rows: Floats, points: Counts, own: Ints, enemy_points: Counts, enemy: Ints) -> None:
    stacks, rest = rows[: 4 * HEAD].reshape(4, HEAD, -1), rows[4 * HEAD :]
    counts = points.astype(np.float32)
    stacks[0], stacks[1] = points >= 1, points >= 2
    stacks[2] = (counts - stacks[0] - stacks[1]) / 4
    stacks[3] = _IN_THE_WAY.T @ (enemy_points > 0).astype(np.float32) * stacks[0]
    rest[: TOTALS.shape[1]] = TOTALS.T @ counts
    at, closed = TOTALS.shape[1], across(enemy)
    # Mobility: for each die, the points that can move, whether none can, and whether the head can.
    for die in range(1, 7):
        free = own >> die & ~closed
        rest[at] = np.bitwise_count(free) / np.float32(4)
        rest[at + 1] = (free == 0) & (own > HOME_POINTS)
        rest[at + 2] = free >> (HEAD - 1 - die) & 1
        at += 3
    # Blocks: enemy rows of three to six points in my way, and my points behind the nearest.
    row = closed & (1 << rearmost(own)) - 1
    row &= row >> 1
    for _ in range(3, 7):
        row &= row >> 1
        rest[at] = row != 0
        rest[at + 1] = np.bitwise_count(own & -(row & -row)) / np.float32(4)
        at += 2
    rest[at] = own <= HOME_POINTS
    rest[at + 1] = np.bitwise_count(own) / np.float32(8)
