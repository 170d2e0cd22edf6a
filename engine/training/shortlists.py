"""The quick network's best few plays, compiled with numba: most of self-play's time goes here.

It repeats `engine.long.boards` and `engine.long.features` one position at a time, so that only the
inputs that differ from the last play's are multiplied. A test holds the two forms together.
"""

from typing import Any

import numba
import numpy as np

from engine.long.boards import ALL_POINTS, CHECKERS, HOME_POINTS
from engine.long.features import COUNT, SIDE, TOTALS
from rules.position import HEAD

_ROOM = 1 << 14
"""More than the positions that one roll can pass through."""
_ONES = np.bitwise_count(np.arange(1 << 12)).astype(np.float32)
_SALTS = np.random.default_rng(0).integers(2**60, size=HEAD + 8)
_TOTALS = np.ascontiguousarray(TOTALS)


@numba.njit(fastmath=True)
def shortlists(
    parameters: Any, mine: Any, theirs: Any, dice: Any, strays: Any, most: int, within: float
) -> Any:
    """For each game, up to `most` results `within` that much of the best, and whether each strays.

    Where `strays` is below 1, that share of the way through all the results gives one more.
    """
    games = np.empty(len(mine) * (most + 1), dtype=np.int64)
    sides, strayed = np.empty((len(games), HEAD), np.int8), np.zeros(len(games), np.bool_)
    reached, notes = np.empty((_ROOM, HEAD), np.int8), np.empty((_ROOM, 3), np.int64)
    seen, listed = np.zeros(2 * _ROOM, np.int64), 0
    for game in range(len(mine)):
        start, end = _play(mine[game], theirs[game], dice[game], reached, notes, seen, game)
        equities = np.zeros(1, np.float32)
        if end - start > 1:
            equities = _equities(parameters, reached[start:end], theirs[game])
        best = equities[equities.argmax()]
        for _ in range(most):
            index = equities.argmax()
            if equities[index] >= best - within:
                games[listed], equities[index] = game, -9
                _copy(sides[listed], reached[start + index])
                listed += 1
        if strays[game] < 1:
            stray = start + int(strays[game] * (end - start))
            games[listed], strayed[listed] = game, True
            _copy(sides[listed], reached[stray])
            listed += 1
    return games[:listed], sides[:listed], strayed[:listed]


@numba.njit
def _play(mine: Any, theirs: Any, dice: Any, reached: Any, notes: Any, seen: Any, game: int) -> Any:
    """Fill `reached` a step at a time, and return the range of the results.

    A position's notes are its mask, its hash and the die to play next.
    """
    high, low, enemy = max(dice[0], dice[1]), min(dice[0], dice[1]), _mask(theirs)
    closed, unpassed = _across(enemy), (enemy & -enemy) - 1 if theirs.sum() == CHECKERS else 0
    head_stays = mine[-1] - 1 - (mine[-1] == CHECKERS and high == low and high in (3, 4, 6))
    start, end, fresh = 0, 1 + (high != low), game * _SALTS[-1] + _SALTS[-2]
    for at in range(end):
        _copy(reached[at], mine)
        notes[at, 0], notes[at, 1], notes[at, 2] = _mask(mine), fresh, low if at else high
    for step in range(4 if high == low else 2):
        top = by_larger = end
        for at in range(start, end):
            mask, key, die = notes[at, 0], notes[at, 1], notes[at, 2]
            for source in range(HEAD):
                target = max(source - die, -1)
                if not mask >> source & 1 or (source == HEAD - 1 and reached[at, -1] <= head_stays):
                    continue
                if target >= 0 and closed >> target & 1:
                    continue
                if target < 0 and (mask > HOME_POINTS or (source + 1 < die and mask >> source > 1)):
                    continue
                moved = mask ^ (reached[at, source] == 1) << source | (1 << target + 1) >> 1
                row = _across(moved) & unpassed
                row &= row >> 1 & row >> 2
                after = key - _SALTS[source + 1] + _SALTS[target + 1]
                case = after + (step if step else 4 + die) * _SALTS[-3]
                slot = case >> 20 & len(seen) - 1
                if row & row >> 3 or seen[slot] == case:
                    continue
                seen[slot] = case
                for point in range(HEAD):
                    reached[top, point] = reached[at, point] - (point == source) + (point == target)
                notes[top, 0], notes[top, 1], notes[top, 2] = moved, after, high + low - die
                top += 1
            if at == 0:
                by_larger = top
        if top == end:
            break
        start, end = end, top
        if step == 0:
            first, larger = start, by_larger
    if start == 0:
        return 0, 1
    return (start, larger) if start == first and larger > first else (start, end)


@numba.njit(fastmath=True)
def _equities(parameters: Any, sides: Any, theirs: Any) -> Any:
    weights, sums, inner, inner_biases, outer, outer_biases = parameters
    sums, hidden, odds = sums.copy(), inner_biases.copy(), outer_biases.copy()
    inputs, last = np.zeros(COUNT, np.float32), np.zeros(COUNT, np.float32)
    equities, enemy, active = (
        np.empty(len(sides), np.float32),
        _mask(theirs),
        np.empty(COUNT, np.uint32),
    )
    can_win_mars = theirs.sum() == CHECKERS
    own_inputs, enemy_inputs = inputs[:SIDE], inputs[SIDE:]
    _checkers(enemy_inputs, theirs)
    for index in range(len(sides)):
        own = _mask(sides[index])
        left = _checkers(own_inputs, sides[index])
        _obstacles(own_inputs, own, enemy)
        _obstacles(enemy_inputs, enemy, own)
        inputs[-2] = 4 * (inputs[SIDE + 4 * HEAD] - inputs[4 * HEAD])
        inputs[-1] = inputs[-2] / np.sqrt(inputs[4 * HEAD] + 0.05)
        for at in range(COUNT):
            last[at] = inputs[at] - last[at]
        _add_rows(sums, weights, last, active, False)
        for at in range(COUNT):
            last[at] = inputs[at]
        for at in range(len(hidden)):
            hidden[at] = inner_biases[at]
        _add_rows(hidden, inner, sums, active, True)
        for outcome in range(1, 5):
            total = outer_biases[outcome]
            for at in range(len(hidden)):
                total += max(hidden[at], np.float32(0)) * outer[at, outcome]
            odds[outcome] = np.exp(min(max(total, np.float32(-30)), np.float32(30)))
        mars, lost_mars = odds[1] * can_win_mars, odds[4] * (left == CHECKERS)
        equity = (2 * (mars - lost_mars) + odds[2] - odds[3]) / (
            mars + odds[2] + odds[3] + lost_mars
        )
        equities[index] = equity if left else 2
    return equities


@numba.njit(fastmath=True, inline="always")
def _add_rows(sums: Any, weights: Any, factors: Any, active: Any, positive_only: bool) -> None:
    count = 0
    for row in range(len(factors)):
        active[np.uint32(count)] = row
        count += factors[row] > 0 if positive_only else factors[row] != 0
    for n in range(0, count - 3, 4):
        a, b, c, d = active[n], active[n + 1], active[n + 2], active[n + 3]
        fa, fb, fc, fd = factors[a], factors[b], factors[c], factors[d]
        for at in range(len(sums)):
            sums[at] += (
                fa * weights[a, at]
                + fb * weights[b, at]
                + fc * weights[c, at]
                + fd * weights[d, at]
            )
    for n in range(count & ~3, count):
        a = active[n]
        fa = factors[a]
        for at in range(len(sums)):
            sums[at] += fa * weights[a, at]


@numba.njit(fastmath=True)
def _checkers(inputs: Any, side: Any) -> int:
    """Fill the inputs that depend on one side alone, and return how many checkers it has."""
    totals, left = 4 * HEAD, 0
    for kind in range(_TOTALS.shape[1]):
        inputs[totals + kind] = 0
    for point in range(HEAD):
        count = side[point]
        inputs[point], inputs[HEAD + point] = count >= 1, count >= 2
        inputs[2 * HEAD + point] = max(count - 2, 0) * 0.25
        left += count
    for kind in range(_TOTALS.shape[1]):
        total = np.float32(0)
        for point in range(HEAD):
            total += np.float32(side[point]) * _TOTALS[point, kind]
        inputs[totals + kind] = total
    return left


@numba.njit(fastmath=True)
def _obstacles(inputs: Any, own: int, enemy: int) -> None:
    closed, at, behind_rearmost = _across(enemy), 4 * HEAD + _TOTALS.shape[1], own
    for point in range(HEAD):
        inputs[3 * HEAD + point] = _ONES[closed << 6 >> point & 63] * 0.25 * (own >> point & 1)
    for die in range(1, 7):
        free = own >> die & ~closed
        inputs[at], inputs[at + 1] = _count(free) * 0.25, free == 0 and own > HOME_POINTS
        inputs[at + 2] = free >> (HEAD - 1 - die) & 1
        at += 3
    for shift in (1, 2, 4, 8, 16):
        behind_rearmost |= behind_rearmost >> shift
    row = closed & behind_rearmost
    row &= row >> 1
    for _ in range(3, 7):
        row &= row >> 1
        inputs[at], inputs[at + 1] = row != 0, _count(own & -(row & -row)) * 0.25
        at += 2
    inputs[at], inputs[at + 1] = own <= HOME_POINTS, _count(own) * 0.125


@numba.njit
def _copy(to: Any, side: Any) -> None:
    """Assigning an array would take seconds to compile, for the text of its error message."""
    for point in range(HEAD):
        to[point] = side[point]


@numba.njit
def _mask(side: Any) -> int:
    mask = 0
    for point in range(HEAD):
        mask |= (side[point] > 0) << point
    return mask


@numba.njit
def _across(mask: int) -> int:
    return (mask << 12 | mask >> 12) & ALL_POINTS


@numba.njit
def _count(mask: int) -> Any:
    return _ONES[mask & 4095] + _ONES[mask >> 12 & 4095]
