"""Sprint with the cube, solved exactly at a score, checker play included.

Each state of the score and the cube is a lane of one table, so 32 are solved in a single pass. The
table is indexed [opponent's side, mover's side, lane], and holds the chance of winning the match.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import combinations
from pathlib import Path
from typing import Any, NamedTuple

import numba
import numpy as np
from numpy.typing import NDArray

from engine.chances import Floats
from engine.sprint_cube import CubeState
from engine.stakes import CENTRED, Character, Stakes, Values
from engine.training.solving import CLOSED, INDEX, SIDES, STEPS, final_chances, iterate
from rules import LegalPlays, Roll, Variant
from rules.position import BAR

EXACT_UP_TO = 4
"""Scores up to this many points to go rest on each other alone. Longer ones rest on the model."""

_LANES = 32
_N = len(SIDES)
_ONE = 2**16 - 1
"""How a table writes a chance of 1. It writes 0 for a step that is not legal."""
_HIT_ROWS = sum(BAR in side for side in SIDES)
_TOLERANCE = 1.5e-4


class Score(NamedTuple):
    mine: int
    theirs: int
    """The points that each player needs."""
    crawford: bool = False

    def start(self, character: Character) -> CubeState:
        return CubeState(Stakes(character, self[:2], True, self.crawford), 1, CENTRED)


SHORT_SCORES = [
    Score(mine, theirs, crawford)
    for theirs in range(1, EXACT_UP_TO + 1)
    for mine in range(1, theirs + 1)
    for crawford in ((False, True) if mine == 1 < theirs else (False,))
]


@dataclass(frozen=True)
class Solution:
    """Some scores' values for a player who has not doubled and is about to roll."""

    scores: Sequence[Score]
    character: Character
    table: NDArray[np.uint16]

    @cached_property
    def states(self) -> list[CubeState]:
        return _states(self.scores, self.character)

    def value(self, state: CubeState, theirs: Any, mine: Any) -> Values:
        return np.asarray(self.table[theirs, mine, self.states.index(_plain(state))] / _ONE)


def solve_scores(
    cubeless: Floats, character: Character, scores: Sequence[Score], cache: Path
) -> Iterator[Solution]:
    """Solve scores in the order given. Each table, of 690 MB, is kept in the `cache` folder."""
    cache.mkdir(parents=True, exist_ok=True)
    for group in _groups(scores, character):
        path = cache / ("_".join("{}-{}-{:d}".format(*score) for score in group) + ".npy")
        if not path.exists():
            np.save(path, _solve(cubeless, character, group))
        table = np.load(path, mmap_mode="r")
        character = _with_openings(Solution(group, character, table))
        yield Solution(group, character, table)


def _groups(scores: Sequence[Score], character: Character) -> Iterator[list[Score]]:
    group: list[Score] = []
    for score in scores:
        if len(_states([*group, score], character)) > _LANES:
            yield group
            group = []
        group.append(score)
    yield group


def _states(scores: Sequence[Score], character: Character) -> list[CubeState]:
    """Every state that the games at these scores can reach."""
    states = [score.start(character) for score in scores]
    for state in states:
        for reached in (state.opposite, *[_plain(state.taken)] * state.may_double):
            if reached not in states:
                states.append(reached)
    return states


def _plain(state: CubeState) -> CubeState:
    """One form for all the states in which this game decides the match."""
    assert state.stakes.needs
    decides = max(state.stakes.needs) <= state.cube
    return Score(1, 1).start(state.stakes.character) if decides else state


def _with_openings(solution: Solution) -> Character:
    """The match table, with the short scores' values before the opening roll put in."""
    solved, start = dict(solution.character.solved), Variant.SPRINT.rules.start
    rolls = (Roll(*dice) for dice in combinations(range(1, 7), 2))
    plays = [LegalPlays(Variant.SPRINT, start, roll).plays for roll in rolls]

    def facing_the_opening(state: CubeState) -> float:
        values = []
        for each in plays:
            at = np.array([[INDEX[side] for side in play.result] for play in each]).T
            value = solution.value(state, *at)
            if state.may_double:
                doubled = np.minimum(solution.value(state.taken, *at), state.stakes.after(1))
                value = np.maximum(value, doubled)
            values.append(value.min())
        return float(np.mean(values))

    for score in solution.scores:
        if score.mine < score.theirs <= EXACT_UP_TO:
            state, past = score.start(solution.character), score.mine == 1 and not score.crawford
            chance = round(
                (1 + facing_the_opening(state) - facing_the_opening(state.opposite)) / 2, 5
            )
            solved[score.mine, score.theirs, past] = chance
            solved[score.theirs, score.mine, past] = round(1 - chance, 5)
    return replace(solution.character, solved=solved)


def _solve(cubeless: Floats, character: Character, scores: Sequence[Score]) -> NDArray[np.uint16]:
    def written(values: Any) -> Any:
        return (np.asarray(values) * _ONE).round().clip(1, _ONE - 1).astype(np.uint16)

    def lanes() -> list[CubeState]:
        return (_states(scores, character) + [Score(1, 1).start(character)] * _LANES)[:_LANES]

    def worth() -> Floats:
        return np.array([s.stakes.outcomes(s.cube) for s in lanes()], dtype=np.float32).T

    states, final, first_worth = lanes(), final_chances(), worth()
    # A spare lane must face itself, or it would overwrite the lane that it repeats.
    opposite = np.array(
        [n if s == s.opposite else states.index(s.opposite) for n, s in enumerate(states)],
        np.uint32,
    )
    taken = np.array(
        [states.index(_plain(s.taken) if s.may_double else s) for s in states], np.uint32
    )
    # Only a start: any other would converge to the same values.
    after = np.stack([written(row @ first_worth) for row in cubeless])
    held = np.zeros_like(after)
    levels = np.zeros((25, (_HIT_ROWS + 1) * _N + 1, _LANES), dtype=np.uint16)

    def sweep() -> float:
        nonlocal character
        after[:, 0] = written(final @ worth())
        passed = written([state.stakes.after(state.cube) for state in lanes()])
        change = _sweep(STEPS, after, held, levels, opposite, taken, passed)
        character = _with_openings(Solution(scores, character, held))
        return float(change / _ONE)

    iterate(sweep, _TOLERANCE, "scores")
    return held


@numba.njit
def _sweep(
    steps: Any, after: Any, held: Any, levels: Any, opposite: Any, taken: Any, passed: Any
) -> int:
    """Improve the values after a play and those before the roll. Returns the largest change.

    `levels` are as `keys` in `solving`, but kept only for the rows that a hit can lead to and for
    the row in hand. Their last place stands for a step that is not legal.
    """
    mover, target, opponent, order, apart = steps
    rows, nowhere, largest = np.minimum(np.argsort(order), _HIT_ROWS) * _N, len(levels[0]) - 1, 0
    onward, sums = np.zeros((6, _N, 3), np.uint32), np.zeros((_N, _LANES), np.uint32)
    one, other = np.zeros((_N, _LANES), np.uint16), np.zeros((_N, _LANES), np.uint16)
    for theirs in order[order > 0]:
        stay, total = after[theirs].reshape(-1), sums.reshape(-1)
        for die in range(6):
            for mine in range(1, _N):
                for slot in range(3):
                    side, hit = mover[mine, die, slot], opponent[theirs, target[mine, die, slot]]
                    legal = side >= 0 and hit != CLOSED and apart[theirs, mine]
                    onward[die, mine, slot] = rows[hit] + side if legal else nowhere
        _keep(levels[0], rows[theirs], stay, stay)
        total[:] = 18
        one[0] = other[0] = after[theirs, 0]
        first, second = one.reshape(-1), other.reshape(-1)
        for die in range(6):
            _best_steps(levels[0], onward[die], one)
            _keep(levels[1 + die], rows[theirs], first, first)
            for level in range(7 + die, 25, 6):
                _keep(levels[level], rows[theirs], first, stay)
                _best_steps(levels[level], onward[die], one)
            for at in range(len(total)):
                total[at] += first[at] if first[at] else stay[at]
        for high in range(6):
            for low in range(high):
                _best_steps(levels[1 + low], onward[high], one)
                _best_steps(levels[1 + high], onward[low], other)
                larger = levels[1 + high].reshape(-1)[rows[theirs] * _LANES :]
                smaller = levels[1 + low].reshape(-1)[rows[theirs] * _LANES :]
                for at in range(len(total)):
                    both, a, b, c = max(first[at], second[at]), larger[at], smaller[at], stay[at]
                    total[at] += np.uint32(2) * (both if both else a if a else b if b else c)
        for mine in range(1, _N):
            if apart[theirs, mine]:
                for lane in range(_LANES):
                    value = np.uint16(sums[mine, lane] // np.uint32(36))
                    largest = max(largest, abs(np.int64(value) - held[theirs, mine, lane]))
                    held[theirs, mine, lane] = value
                for lane in range(_LANES):
                    doubled = min(held[theirs, mine, taken[lane]], passed[lane])
                    best = max(held[theirs, mine, lane], doubled)
                    after[mine, theirs, opposite[lane]] = _ONE - best
    return largest


@numba.njit
def _keep(level: Any, row: int, values: Any, otherwise: Any) -> None:
    kept = level.reshape(-1)[row * _LANES :]
    for at in range(len(values)):
        value, spare = values[at], otherwise[at]
        kept[at] = value if value else spare


@numba.njit
def _best_steps(level: Any, onward: Any, best: Any) -> None:
    # Flat, unsigned places let the compiler take a position's lanes in one instruction.
    values, out, size = level.reshape(-1), best.reshape(-1), np.uint64(_LANES)
    for mine in range(np.uint64(1), np.uint64(_N)):
        a, b, c = onward[mine, 0] * size, onward[mine, 1] * size, onward[mine, 2] * size
        for lane in range(size):
            out[mine * size + lane] = max(values[a + lane], values[b + lane], values[c + lane])
