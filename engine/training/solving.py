"""Solves sprint exactly, by value iteration over all 3,276 x 3,276 pairs of sides.

A table is indexed [opponent's side, mover's side], and holds values for the mover.
"""

from collections.abc import Callable
from itertools import combinations_with_replacement
from typing import Any, NamedTuple

import numba
import numpy as np
from numpy.typing import NDArray
from tqdm import tqdm

from engine.chances import POINTS, Floats, certain, flipped
from rules import Position, Variant
from rules.position import BAR, HOME, OFF, Side, moved

SIDES: list[Side] = [
    tuple(point for point in reversed(points) if point != OFF)
    for points in combinations_with_replacement(range(BAR + 1), 3)
]
INDEX = {side: index for index, side in enumerate(SIDES)}
"""The side that has won comes first."""

_N = len(SIDES)
CLOSED = -1
_UNPLAYABLE = np.iinfo(np.int64).min
_SCALE = 2.0**30
_INDEX_BITS = 24


class _Steps(NamedTuple):
    mover: NDArray[np.int32]
    """[side, die, checker]: the side after the step, or -1."""
    target: NDArray[np.int32]
    opponent: NDArray[np.int32]
    """[side, point]: the opponent's side once the mover has landed there, or `CLOSED`."""
    order: NDArray[np.int64]
    """A side with more on the bar comes first, since a hit leads to it."""
    apart: NDArray[np.bool_]
    """[opponent, mover]: no point holds both colours."""


def _steps() -> _Steps:
    mover, target = np.full((2, _N, 6, 3), -1, dtype=np.int32)
    opponent, occupied = np.empty((_N, BAR), dtype=np.int32), np.zeros((_N, BAR + 1))
    for index, side in enumerate(SIDES):
        occupied[index, list(side)] = 1
        for die in range(1, 7):
            sources = [
                source
                for source in ((BAR,) if BAR in side else dict.fromkeys(side))
                if source > die or (side[0] <= HOME and source in (die, side[0]))
            ]
            for slot, source in enumerate(sources):
                target[index, die - 1, slot] = to = max(source - die, OFF)
                mover[index, die - 1, slot] = INDEX[moved(side, source, to)]
        for point in range(BAR):
            there = side.count(BAR - point) if point else 0
            hit = INDEX[moved(side, BAR - point, BAR)] if there == 1 else index
            opponent[index, point] = CLOSED if there > 1 else hit
    apart = occupied[:, BAR - 1 : OFF : -1] @ occupied[:, 1:BAR].T == 0
    order = np.argsort([-side.count(BAR) for side in SIDES], kind="stable")
    return _Steps(mover, target, opponent, order, apart)


STEPS = _steps()


@numba.njit
def _sweep(steps: Any, after: Any, worth: Any, keys: Any, before: Any) -> None:
    """From the values after the mover's play to those before the roll, in flattened tables.

    A key packs a value with the position that has it, so the larger key is the better play.
    keys[0] is for no dice left, keys[1 + die] for one that must be played, and
    keys[1 + 6 * n + die] for up to n of that die. Position 0 stands for a step that is not legal.
    """
    mover, target, opponent, order, apart = steps
    onward = np.zeros((6, _N, 3), dtype=np.uint32)
    for theirs in order[order > 0]:
        row = theirs * _N
        for at in range(row, row + _N):
            value = 0.0
            for lane in range(len(worth)):
                value += after[at, lane] * worth[lane]
            keys[0, at] = np.int64(value * _SCALE) << _INDEX_BITS | at
        keys[1:, row] = keys[0, row]
        live = np.flatnonzero(apart[theirs])[1:]
        for die in range(6):
            for n, mine in enumerate(live):
                for slot in range(3):
                    side, hit = mover[mine, die, slot], opponent[theirs, target[mine, die, slot]]
                    onward[die, n, slot] = 0 if side < 0 or hit == CLOSED else hit * _N + side
        stay = keys[0][row + live]
        singles = np.empty((6, len(live)), dtype=np.int64)
        for die in range(6):
            singles[die] = best = _best_steps(keys[0], onward[die], len(live))
            keys[1 + die][row + live] = best
            for level in range(7 + die, 25, 6):
                keys[level][row + live] = np.where(best == _UNPLAYABLE, stay, best)
                best = _best_steps(keys[level], onward[die], len(live))
            _add_roll(before, after, row + live, np.where(best == _UNPLAYABLE, stay, best), 1 / 36)
        for high in range(6):
            for low in range(high):
                best = np.maximum(
                    _best_steps(keys[1 + low], onward[high], len(live)),
                    _best_steps(keys[1 + high], onward[low], len(live)),
                )
                for fallback in (singles[high], singles[low], stay):
                    best = np.where(best == _UNPLAYABLE, fallback, best)
                _add_roll(before, after, row + live, best, 2 / 36)


@numba.njit
def _best_steps(table: Any, onward: Any, count: int) -> Any:
    best = np.empty(count, dtype=np.int64)
    for n in range(count):
        best[n] = max(table[onward[n, 0]], table[onward[n, 1]], table[onward[n, 2]])
    return best


@numba.njit
def _add_roll(before: Any, after: Any, places: Any, best: Any, odds: float) -> None:
    for n in range(len(places)):
        place, result = np.uint32(places[n]), np.uint32(best[n] & (1 << _INDEX_BITS) - 1)
        for lane in range(before.shape[1]):
            before[place, lane] += np.float32(odds) * after[result, lane]


class Solver:
    def __init__(self) -> None:
        self._keys = np.full((25, _N * _N), _UNPLAYABLE)

    def before_roll(self, after: Floats, worth: Floats) -> Floats:
        """The mover picks the play whose lanes, weighted by `worth`, add up to most."""
        before, flat = np.zeros_like(after), (-1, len(worth))
        _sweep(STEPS, after.reshape(flat), worth, self._keys, before.reshape(flat))
        return before


def iterate(sweep: Callable[[], float], tolerance: float, name: str) -> None:
    """Repeat a sweep until the largest change that it reports is within the tolerance."""
    with tqdm(desc=name, unit="sweep") as bar:
        while (change := sweep()) > tolerance:
            bar.set_postfix_str(f"change {change:.1e}, to reach {tolerance:.0e}", refresh=False)
            bar.update()


def final_chances() -> Floats:
    """For each side of the loser, the outcome."""
    win_kind = Variant.SPRINT.rules.win_kind
    return np.array([certain(win_kind(Position((), side or (1,)))) for side in SIDES])


def solve(tolerance: float = 1e-5) -> Floats:
    """The chances of the player who has just moved, when both play for the most points."""
    solver, final = Solver(), final_chances()
    after = np.full((_N, _N, len(POINTS)), 1 / len(POINTS), dtype=np.float32)
    after[:, 0] = final

    def sweep() -> float:
        before = solver.before_roll(after, POINTS)
        return float(turn_over(flipped(before), after, POINTS, STEPS.apart))

    iterate(sweep, tolerance, "solving")
    return after


@numba.njit
def turn_over(values: Any, after: Any, worth: Any, apart: Any) -> float:
    """Copy `values` with the sides exchanged, and return the largest change in worth.

    The lanes themselves need not settle, since two plays of equal worth may keep changing places.
    """
    largest = 0.0
    for top in range(1, _N, 32):
        for mine in range(1, _N):
            for theirs in range(top, min(top + 32, _N)):
                if apart[theirs, mine]:
                    change = 0.0
                    for lane in range(len(worth)):
                        value = values[mine, theirs, lane]
                        change += worth[lane] * (value - after[theirs, mine, lane])
                        after[theirs, mine, lane] = value
                    largest = max(largest, abs(change))
    return largest


def look_up(table: Floats, positions: list[Position]) -> Floats:
    return table[
        [INDEX[each.theirs] for each in positions], [INDEX[each.mine] for each in positions]
    ]
