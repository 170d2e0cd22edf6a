"""Computes the bear-off table, from the sides with the fewest pips up."""

from itertools import combinations_with_replacement

import numpy as np

from engine.chances import ROLL_ODDS, ROLLS
from engine.long.bearoff import CERTAIN, MOST_ROLLS, Bearoff, key_of
from engine.long.boards import CHECKERS, best_of_each, play_rolls, to_counts
from rules.position import HEAD, HOME


def solve_bearoff(checkers: int = CHECKERS) -> Bearoff:
    sides = to_counts(list(combinations_with_replacement(range(HOME + 1), checkers)))
    sides = sides[np.argsort(key_of(sides))]
    keys, pips = key_of(sides), sides @ np.arange(1, HEAD + 1)
    last, first = np.zeros((2, len(sides), MOST_ROLLS))
    last[0] = 1
    high, low = np.array(ROLLS).T
    first[sides.sum(axis=1) < CHECKERS] = 1
    for level in range(1, pips.max() + 1):
        rows = np.flatnonzero(pips == level)
        mine = np.repeat(sides[rows], len(ROLLS), axis=0)
        dice = np.tile(high, len(rows)), np.tile(low, len(rows))
        results = play_rolls(mine, np.zeros_like(mine), *dice)
        reached = np.searchsorted(keys, key_of(results.mine))
        for table in (last, first):
            best = reached[best_of_each(results.game, table.sum(axis=1)[reached])]
            table[rows, 1:] = ROLL_ODDS @ table[best, :-1].reshape(len(rows), len(ROLLS), -1)
    written = ((table.clip(0, 1) * CERTAIN).round().astype(np.uint16) for table in (last, first))
    return Bearoff(keys, *written)
