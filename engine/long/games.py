"""Many cubeless games of long nardy, played in step."""

from collections.abc import Callable
from typing import TypeAlias

import numpy as np

from engine.long.boards import CHECKERS, Counts, Ints, Results, play_rolls
from rules.position import HEAD

Chooser: TypeAlias = Callable[[Results, Counts, Ints], Ints]
"""Given the results, the opponent's side for each, and the numbers of the games still being
played, picks one result for each game."""


def play_games(first: Chooser, second: Chooser, count: int, dice: np.random.Generator) -> Ints:
    """The points that the first player wins in each game. Equal seeds give equal dice."""
    mine = np.zeros((count, HEAD), dtype=np.int8)
    mine[:, -1] = CHECKERS
    theirs, live, points, turn = mine.copy(), np.arange(count), np.zeros(count, dtype=np.int64), 0
    while len(live):
        rolls = dice.integers(1, 7, size=(count, 2))
        if turn == 0:
            rolls[:, 1] = (rolls[:, 0] + dice.integers(5, size=count)) % 6 + 1
        results = play_rolls(mine, theirs, rolls[live].max(axis=1), rolls[live].min(axis=1))
        mine = results.mine[(first, second)[turn % 2](results, theirs[results.game], live)]
        over = ~mine.any(axis=1)
        points[live[over]] = (-1) ** turn * (1 + (theirs[over].sum(axis=1) == CHECKERS))
        mine, theirs, live, turn = theirs[~over], mine[~over], live[~over], turn + 1
    return points


def duel(one: Chooser, other: Chooser, pairs: int, seed: int) -> Ints:
    """The points of `one` in pairs of games with the same dice and the seats swapped."""
    there = play_games(one, other, pairs, np.random.default_rng(seed))
    back = play_games(other, one, pairs, np.random.default_rng(seed))
    return np.stack([there, -back], axis=1)
