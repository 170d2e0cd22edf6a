"""The chances in sprint, by a network fitted to the exact solution, with look-ahead."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from engine.chances import ROLL_ODDS, Floats, flipped
from engine.judge import DeepJudge, Judge, best_replies
from engine.network import Network
from rules import Position, Variant
from rules.position import BAR, HOME, OFF

CUBE_LIFE = 0.6
_TOO_CLOSE = 0.025
_PLACES = BAR + 1
_GAPS = 25
_SIDE = 2 * _PLACES + 3 * _GAPS + 8
COUNT = 2 * _SIDE
_SHOTS = np.array(
    [
        sum(
            1 << (6 * a + b)
            for a in range(6)
            for b in range(6)
            if gap in ((a + 1, b + 1, a + b + 2) + ((3 * a + 3, 4 * a + 4) if a == b else ()))
        )
        for gap in range(_GAPS)
    ]
)
"""For each distance, a bit for each of the 36 rolls that covers it on an open board."""


def features(mine: NDArray[np.int64], theirs: NDArray[np.int64]) -> Floats:
    """The network's inputs for the player who has just moved. A side is three points, rearmost
    first."""
    own, enemy = (np.hstack(pair).reshape(-1, 3) for pair in ((mine, theirs), (theirs, mine)))
    rows = np.zeros((len(own), _SIDE), dtype=np.float32)
    cells, starts = rows.reshape(-1), np.arange(len(own)) * _SIDE
    paired = own[:, 1:] == own[:, :-1]
    shots = np.zeros(len(own), dtype=np.int64)
    for checker, point in enumerate(own.T):
        cells[starts + point] += 1
        covered = paired[:, max(checker - 1, 0) : checker + 1].any(axis=1)
        cells[starts + _PLACES + point] = covered
        on_board, alone = (point != OFF) & (point != BAR), ~covered
        for attacker in enemy.T:
            gap = np.maximum(attacker + point - BAR, 0) * on_board
            # A lone checker's distance from each attacker, with the one on the bar apart.
            kind = (1 + (attacker == BAR)) * alone
            cells[starts + 2 * _PLACES + kind * _GAPS + gap] += gap > 0
            shots |= _SHOTS[gap] * alone
        rows[:, -1 - checker] = point / 12
    rows[:, -4] = np.bitwise_count(shots) / 18
    rows[:, -5] = (own.sum(axis=1) - enemy.sum(axis=1)) / 24
    rows[:, -6] = own[:, 0] <= HOME
    rows[:, -7] = own[:, 0] + enemy[:, 0] > BAR
    rows[:, -8] = ((own + 5) // 6).sum(axis=1) / 6
    return rows.reshape(len(mine), COUNT)


def possible(mine: NDArray[np.int64], theirs: NDArray[np.int64]) -> NDArray[np.bool_]:
    playing = mine[:, 0] > OFF
    contact = playing & (mine[:, 0] + theirs[:, 0] > BAR)
    mars = [side[:, -1] > OFF for side in (theirs, mine)]
    koks = [
        m & (contact | (side[:, 0] >= BAR - HOME))
        for m, side in zip(mars, (theirs, mine), strict=True)
    ]
    wins = koks[0], mars[0] & (playing | ~koks[0]), playing | ~mars[0]
    return np.stack([*wins, playing, mars[1], koks[1]], axis=1)


def as_points(sides: Sequence[tuple[int, ...]]) -> NDArray[np.int64]:
    return np.array([(*side, OFF, OFF, OFF)[:3] for side in sides])


class SprintEvaluator:
    def __init__(self, network: Network) -> None:
        self._network = network

    def glance(self, positions: Sequence[Position]) -> Floats:
        mine, theirs = (as_points(sides) for sides in zip(*positions, strict=True))
        return self._network(features(mine, theirs), possible(mine, theirs))

    def replies(self, positions: Sequence[Position], worth: Floats) -> Floats:
        return np.array([best_replies(self, Variant.SPRINT, each, worth)[1] for each in positions])


class _OneRollFurther(SprintEvaluator):
    def replies(self, positions: Sequence[Position], worth: Floats) -> Floats:
        return np.array([self._after_replies(position, worth) for position in positions])

    def _after_replies(self, position: Position, worth: Floats) -> Floats:
        replies, chances = best_replies(self, Variant.SPRINT, position, worth)
        if not position.mine:
            return chances
        return flipped(ROLL_ODDS @ super().replies(replies, -flipped(worth)))


class SprintJudge(DeepJudge):
    """Sprint's engine with Janowski's cube model. The master's is `SprintCubeJudge`."""

    def __init__(self, network: Network) -> None:
        judge = Judge(Variant.SPRINT, SprintEvaluator(network), CUBE_LIFE, most=6, within=0.08)
        super().__init__(judge, _OneRollFurther(network), _TOO_CLOSE)
