"""A long nardy player made of the usual club advice. The network is measured against it."""

import numpy as np

from engine.chances import Floats
from engine.long.boards import CHECKERS, Counts, across, bits, masks, rearmost
from rules.position import HEAD, HOME

_POINTS = np.arange(1, HEAD + 1)
_HOLDING = np.array([1] * 5 + [2] * 6 + [0] + [1] * 5 + [2] * 6 + [0], dtype=np.float32)
"""The six points after either head are worth most: they let mine out, or keep theirs in."""


def scores(mine: Counts, theirs: Counts) -> Floats:
    """Score positions for the player who has just moved. Only their order within a turn matters."""
    own, enemy = masks(mine), masks(theirs)
    # A point obstructs only while some enemy checker has yet to pass it.
    in_their_way = across(own) & (1 << rearmost(enemy)) - 1
    closed = across(enemy)
    blocks, row = np.zeros(len(mine)), in_their_way
    for worth in (0.5, 1, 1.5, 2, 3):
        row = row & row >> 1
        blocks += worth * np.bitwise_count(row)
    stuck_dice = sum((own >> die & ~closed == 0) & (own >> HOME > 0) for die in range(1, 7))
    outside = mine @ np.maximum(_POINTS - HOME, 0)
    stragglers = mine @ (np.maximum(_POINTS - 12, 0) ** 2 / 60)
    stacked = np.maximum(mine[:, HOME:-1] - 2, 0).sum(axis=1)
    total = (
        bits(across(in_their_way)) @ _HOLDING
        + blocks
        - 3.0 * mine[:, -1]
        - 1.0 * stuck_dice
        - 0.4 * stacked
        - 0.4 * outside
        - 0.3 * stragglers
        - 0.5 * (mine @ ((_POINTS - 1) // 6))
        + 8.0 * (CHECKERS - mine.sum(axis=1))
        + 0.1 * np.bitwise_count(own)
    )
    return np.asarray(total, dtype=np.float32)
