"""What a game's outcomes are worth at a score, with and without the cube.

Values are the chances of winning the match or, outside a match, points. The cube follows Janowski's
model: a blend of a cube that is never turned and one that is always turned at the perfect moment.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cache, cached_property
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from engine.chances import POINTS, Floats, flipped
from rules import Seat, Situation
from rules.cube import TOP_VALUE

Values: TypeAlias = NDArray[np.float64]
MINE, CENTRED, THEIRS = 1, 0, -1

_TINY = 1e-9


@dataclass(frozen=True)
class Character:
    """All that sets one game's match table apart from another's."""

    opening: tuple[float, ...]
    """The chances before the opening roll."""
    cube_life: float
    """How useful the cube is, from 0 to 1. The more one turn can swing a game, the lower it is."""
    solved: Mapping[tuple[int, int, bool], float] = field(default_factory=dict, hash=False)
    """The exact chances of a match with the cube, by both needs and whether Crawford is past."""


@dataclass(frozen=True)
class Stakes:
    character: Character
    needs: tuple[int, int] | None
    """The points that I and my opponent still need. None outside a match."""
    with_cube: bool
    """Whether the match is played with the cube."""
    crawford: bool = False
    jacoby_at: int = 0
    """Under the Jacoby rule, the value of the unturned cube, at which any win is a single one."""

    @classmethod
    def of(cls, character: Character, situation: Situation, seat: Seat) -> "Stakes":
        length, score = situation.length, situation.score
        needs = (length - score[seat], length - score[seat.other]) if length else None
        with_cube, crawford = bool(situation.cube or situation.crawford), situation.crawford
        return cls(character, needs, with_cube, crawford, situation.stake * situation.under_jacoby)

    @cached_property
    def opposite(self) -> "Stakes":
        needs = (self.needs[1], self.needs[0]) if self.needs else None
        return replace(self, needs=needs)

    def after(self, points: int) -> float:
        """My value once I have won that many points, or lost them if they are negative."""
        if self.needs is None:
            return points
        mine, theirs = self.needs[0] - max(points, 0), self.needs[1] - max(-points, 0)
        return match_equity(self.character, mine, theirs, self.with_cube, 1 in self.needs)

    def ending(self, kind: int, cube: int) -> float:
        """My value once the game has ended in that kind of win, or of loss if it is negative."""
        return self.after(cube * (max(-1, min(kind, 1)) if cube == self.jacoby_at else kind))

    def outcomes(self, cube: int) -> Values:
        return _outcomes(self, cube)

    def aims(self, cube: int) -> Floats:
        """What look-ahead plays for. Under the Jacoby rule that includes a mars, since whoever
        threatens one will double."""
        return self.outcomes(2 * cube if cube == self.jacoby_at else cube).astype(np.float32)

    def as_equity(self, value: Values | float, cube: int) -> Values:
        """A value as equity, where winning or losing the cube's value is 1 or -1."""
        won, lost = self.after(cube), self.after(-cube)
        return np.asarray((2 * value - won - lost) / (won - lost))

    def may_double(self, cube: int, owner: int) -> bool:
        useful = self.needs is None or cube < self.needs[0]
        return (
            self.with_cube and not self.crawford and owner != THEIRS and cube < TOP_VALUE and useful
        )

    def value(self, chances: Floats, cube: int, owner: int) -> Values:
        dead = np.asarray(chances @ self.outcomes(cube), dtype=float)
        can_cash, can_be_cashed = (
            self.may_double(cube, owner),
            self.opposite.may_double(cube, -owner),
        )
        if not (can_cash or can_be_cashed):
            return dead
        win = chances[..., :3].sum(axis=-1).astype(float)
        lost, won = self._averages(chances, cube)
        low, high = np.zeros_like(win), np.ones_like(win)
        if can_cash:
            high = self._cash_point(chances, cube)
        if can_be_cashed:
            low = np.minimum(1 - self.opposite._cash_point(flipped(chances), cube), high)
        at_low = self.after(-cube) if can_be_cashed else lost
        at_high = self.after(cube) if can_cash else won
        live = np.select(
            [win < low, win > high],
            [_between(win, 0, low, lost, at_low), _between(win, high, 1, at_high, won)],
            _between(win, low, high, at_low, at_high),
        )
        life = self.character.cube_life
        return np.asarray(life * live + (1 - life) * dead)

    def _averages(self, chances: Floats, cube: int) -> tuple[Values, Values]:
        """The worth of an average loss and of an average win."""
        weights = chances + _TINY * (abs(POINTS) == 1)
        worth = weights * self.outcomes(cube)
        return (
            worth[..., 3:].sum(axis=-1) / weights[..., 3:].sum(axis=-1),
            worth[..., :3].sum(axis=-1) / weights[..., :3].sum(axis=-1),
        )

    def _cash_point(self, chances: Floats, cube: int) -> Values:
        """My chance of winning at which the opponent is indifferent to taking."""
        at_low: Values | float
        at_low, won = self._averages(chances, 2 * cube)
        low: Values | float = 0
        if self.opposite.may_double(2 * cube, MINE):
            low, at_low = (
                1 - self.opposite._cash_point(flipped(chances), 2 * cube),
                self.after(-2 * cube),
            )
        return np.clip(_between(self.after(cube), at_low, won, low, 1), 0, 1)


@cache
def match_equity(
    character: Character,
    mine: int,
    theirs: int,
    with_cube: bool = True,
    past_crawford: bool = False,
) -> float:
    """My chance of winning the match before a game, by the points that each of us needs."""
    if mine <= 0 or theirs <= 0:
        return float(mine <= 0)
    if mine == theirs:
        return 0.5
    one_away = 1 in (mine, theirs)
    if with_cube and (score := (mine, theirs, one_away and past_crawford)) in character.solved:
        return character.solved[score]
    stakes = Stakes(character, (mine, theirs), with_cube, crawford=one_away and not past_crawford)
    # After the Crawford game the trailer doubles at once.
    cube = 2 if with_cube and one_away and past_crawford else 1
    opening = np.array(character.opening, dtype=np.float32)
    return float(opening @ stakes.outcomes(cube) if one_away else stakes.value(opening, 1, CENTRED))


@cache
def _outcomes(stakes: Stakes, cube: int) -> Values:
    return np.array([stakes.ending(int(points), cube) for points in POINTS], dtype=float)


def _between(
    x: Values | float,
    x0: Values | float,
    x1: Values | float,
    y0: Values | float,
    y1: Values | float,
) -> Values:
    return np.asarray(y0 + (y1 - y0) * (x - x0) / np.maximum(x1 - x0, _TINY))
