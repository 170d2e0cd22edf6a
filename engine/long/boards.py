"""Long nardy's moves for many positions at once. Look-ahead and training need millions of them.

A side is a row of 24 counts, from point 1 to the head. A mask has a bit for each occupied point.
"""

from collections.abc import Sequence
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from rules.position import HEAD, Side

Counts: TypeAlias = NDArray[np.int8]
Ints: TypeAlias = NDArray[np.int64]

CHECKERS = 15
ALL_POINTS = (1 << HEAD) - 1
HOME_POINTS = (1 << 6) - 1

_HEAD_BIT = 1 << (HEAD - 1)
_BITS = (2.0 ** np.arange(HEAD)).astype(np.float32)
_SALTS = np.random.default_rng(0).integers(2**62, size=HEAD + 3)
"""Random numbers whose sum is a position's hash: for each point, off, the game and the die."""


class Results(NamedTuple):
    """The positions that plays lead to, sorted by game. A game with no play appears unchanged."""

    game: Ints
    mine: Counts


def to_counts(sides: Sequence[Side]) -> Counts:
    counts = [np.bincount(np.array(side, dtype=int), minlength=HEAD + 1)[1:] for side in sides]
    return np.array(counts, dtype=np.int8)


def masks(counts: Counts) -> Ints:
    return ((counts > 0) @ _BITS).astype(np.int64)


def across(mask: Ints) -> Ints:
    """The same points in the other player's numbering."""
    return (mask << 12 | mask >> 12) & ALL_POINTS


def rearmost(mask: Ints) -> Ints:
    """The highest point of a mask, or 0."""
    return np.frexp(mask)[1].astype(np.int64)


def bits(mask: Ints) -> NDArray[np.uint8]:
    as_bytes = mask.astype("<u4").view(np.uint8).reshape(-1, 4)
    return np.unpackbits(as_bytes, axis=1, count=HEAD, bitorder="little")


def play_rolls(mine: Counts, theirs: Counts, high: Ints, low: Ints) -> Results:
    """Every distinct result of each game's roll."""
    games, double = np.arange(len(mine)), high == low
    enemy = masks(theirs)
    closed = across(enemy)
    unpassed = np.where(theirs.sum(axis=1) < CHECKERS, 0, (enemy & -enemy) - 1)
    on_head = mine[:, -1]
    head_stays = on_head - 1 - ((on_head == CHECKERS) & double & np.isin(high, (3, 4, 6)))

    game = np.concatenate([games, games[~double]])
    die, then = np.concatenate([high, low[~double]]), np.concatenate([low, high[~double]])
    counts, mask, key = mine[game], masks(mine)[game], game * _SALTS[-2]
    levels, depth = [Results(games, mine)], np.zeros(len(mine), dtype=int)
    for step in range(1, 5):
        sources = _sources(mask, closed[game], die)
        sources &= np.where(counts[:, -1] > head_stays[game], ALL_POINTS, ~_HEAD_BIT)
        row, source = np.nonzero(bits(sources))
        target = np.maximum(source - die[row], -1)
        emptied = (counts[row, source] == 1).astype(np.int64) << source
        moved = mask[row] ^ emptied | (1 << (target + 1)) >> 1
        keep = np.flatnonzero(~_six_in_a_row(across(moved) & unpassed[game[row]]))
        keys = key[row] - _SALTS[source + 1] + _SALTS[target + 1]
        # After one step, the same position with another die left is another case.
        cases = keys + then[row] * _SALTS[-1] if step == 1 else keys
        keep = keep[np.unique(cases[keep], return_index=True)[1]]
        row, source, target = row[keep], source[keep], target[keep]
        game, counts, mask, key = game[row], counts[row], moved[keep], keys[keep]
        each = np.arange(len(row))
        counts[each, source] -= 1
        counts[each, target] += target >= 0
        depth[game] = step
        if step == 1:
            larger = die[row] == high[game]
            wanted = larger | (np.bincount(game[larger], minlength=len(mine)) == 0)[game]
            levels.append(Results(game[wanted], counts[wanted]))
        else:
            levels.append(Results(game, counts))
        on = double[game] | (step == 1)
        game, counts, mask, key, die = game[on], counts[on], mask[on], key[on], then[row][on]
        then = die
    final = [depth[level.game] == step for step, level in enumerate(levels)]
    game = np.concatenate([level.game[at] for level, at in zip(levels, final, strict=True)])
    counts = np.concatenate([level.mine[at] for level, at in zip(levels, final, strict=True)])
    order = np.argsort(game, kind="stable")
    return Results(game[order], counts[order])


def best_of_each(game: Ints, scores: NDArray[np.floating]) -> Ints:
    """For results sorted by game, the index of each game's highest score."""
    starts = np.flatnonzero(np.diff(game, prepend=-1))
    tops = np.flatnonzero(scores == np.maximum.reduceat(scores, starts)[game])
    firsts: Ints = tops[np.diff(game[tops], prepend=-1) > 0]
    return firsts


def _sources(mask: Ints, closed: Ints, die: Ints) -> Ints:
    on_board = (mask >> die & ~closed) << die
    exact = 1 << (die - 1)
    off = np.where(mask < exact, (1 << rearmost(mask)) >> 1, mask & exact)
    return np.asarray(on_board | np.where(mask <= HOME_POINTS, off, 0))


def _six_in_a_row(mask: Ints) -> NDArray[np.bool_]:
    three = mask & mask >> 1 & mask >> 2
    return np.asarray(three & three >> 3 != 0)
