"""Sprint's equities with the cube: Janowski's model, corrected by a network.

The network is fitted to exact solutions at many scores. It is told what the outcomes are worth and
who may double, rather than the score, so it also serves at scores that were never solved.
"""

import json
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import chain
from pathlib import Path

import numpy as np

from engine.chances import POINTS, ROLL_ODDS, ROLLS, Floats, flipped
from engine.judge import cube_owner, cube_verdict
from engine.network import Network
from engine.sprint import SprintJudge, as_points, features, possible
from engine.stakes import MINE, THEIRS, Character, Stakes, Values
from engine.verdicts import CubeVerdict
from rules import LegalPlays, Position, Roll, Situation

SIGNS = abs(POINTS) == 1
"""The two outputs in use. The correction is the first less the second."""


@dataclass(frozen=True)
class CubeState:
    """A score and a cube, as the player on turn has them."""

    stakes: Stakes
    cube: int
    owner: int

    @property
    def opposite(self) -> "CubeState":
        return CubeState(self.stakes.opposite, self.cube, -self.owner)

    @property
    def may_double(self) -> bool:
        return self.stakes.may_double(self.cube, self.owner)

    @property
    def is_live(self) -> bool:
        """Whether either player may yet double."""
        return self.may_double or self.opposite.may_double

    @property
    def taken(self) -> "CubeState":
        return CubeState(self.stakes, 2 * self.cube, THEIRS)

    def modelled(self, chances: Floats) -> Values:
        """The equity by Janowski's model."""
        return self.stakes.as_equity(self.stakes.value(chances, self.cube, self.owner), self.cube)

    def inputs(self, features: Floats, chances: Floats) -> Floats:
        """The network's inputs. The last is the modelled equity."""
        stakes, cube = self.stakes, self.cube
        worth = [stakes.as_equity(stakes.outcomes(n * cube), cube) for n in (1, 2)]
        rights = [(each.may_double, each.stakes.may_double(2 * cube, MINE)) for each in self._sides]
        terms = np.concatenate([worth[0][~SIGNS] / 2, worth[1] / 4, *rights])
        columns = [features, np.tile(terms, (len(chances), 1)), 3 * chances]
        columns += [chances @ np.transpose(worth), self.modelled(chances)[:, None]]
        return np.concatenate(columns, axis=1, dtype=np.float32)

    def equity(self, network: Network, features: Floats, chances: Floats) -> Values:
        """The equity of a player who has these chances, has not doubled, and is about to roll."""
        if self.cube == self.stakes.jacoby_at:
            # The network was fitted without the Jacoby rule, and lends its correction from there.
            plain = replace(self, stakes=replace(self.stakes, jacoby_at=0))
            correction = plain.equity(network, features, chances) - plain.modelled(chances)
            return np.clip(self.modelled(chances) + correction, -1, 1)
        inputs = self.inputs(features, chances)
        return np.asarray(inputs[:, -1] + network(inputs, SIGNS) @ POINTS, dtype=float)

    def rescaled(self, equity: Values, other: "CubeState") -> Values:
        """An equity in the `other` state, on the scale of this one."""
        won, lost = other.stakes.after(other.cube), other.stakes.after(-other.cube)
        return self.stakes.as_equity((won + lost + equity * (won - lost)) / 2, self.cube)

    @property
    def _sides(self) -> tuple["CubeState", "CubeState"]:
        return self, self.opposite


class SprintCubeJudge(SprintJudge):
    """The master's engine. Wherever the cube may yet be turned, it uses the corrected equities."""

    def __init__(
        self, network: Network, cube: Network, solved: dict[tuple[int, int, bool], float]
    ) -> None:
        self._network, self._cube, self._solved = network, cube, solved
        super().__init__(network)

    @cached_property
    def character(self) -> Character:
        return replace(super().character, solved=self._solved)

    def weigh_cube(self, situation: Situation, *, deep: bool = True) -> CubeVerdict:
        state, positions = self._state(situation), [situation.position]
        if not state.may_double:
            return super().weigh_cube(situation, deep=deep)
        before_roll = self._one_roll_ahead if deep else self._before_roll
        held, taken = before_roll([state, state.taken], positions)[:, 0]
        win = flipped(self.evaluator.glance([situation.position.flipped()]))[0, :3].sum()
        return cube_verdict(situation, held, float(state.rescaled(taken, state.taken)), float(win))

    def roll_equities(self, situation: Situation) -> Values:
        state = self._state(situation)
        if not state.is_live:
            return super().roll_equities(situation)
        return np.asarray(self._by_roll([state], [situation.position])[0, 0])

    def look_into(self, situation: Situation, results: list[Position]) -> tuple[Floats, Values]:
        state = self._state(situation)
        if not state.is_live:
            return super().look_into(situation, results)
        return self.evaluator.glance(results), self._after_play(
            state, results, self._one_roll_ahead
        )

    def _state(self, situation: Situation) -> CubeState:
        return CubeState(self.stakes(situation), situation.stake, cube_owner(situation))

    def _before_roll(self, states: list[CubeState], positions: list[Position]) -> Values:
        """[state, position]: the equity of the player on turn, who has not doubled."""
        mine, theirs = (as_points(sides) for sides in zip(*positions, strict=True))
        inputs = features(theirs, mine)
        chances = flipped(self._network(inputs, possible(theirs, mine)))
        return np.array([state.equity(self._cube, inputs, chances) for state in states])

    def _one_roll_ahead(self, states: list[CubeState], positions: list[Position]) -> Values:
        return np.asarray(self._by_roll(states, positions) @ ROLL_ODDS)

    def _by_roll(self, states: list[CubeState], positions: list[Position]) -> Values:
        """[state, position, roll]: the equity after the best play."""
        groups = [
            [play.result for play in LegalPlays(self.variant, each, Roll(*roll)).plays] or [each]
            for each in positions
            for roll in ROLLS
        ]
        results, starts = list(chain(*groups)), np.cumsum([0, *map(len, groups[:-1])])
        equities = [self._after_play(state, results, self._before_roll) for state in states]
        return np.maximum.reduceat(equities, starts, axis=1).reshape(len(states), -1, len(ROLLS))

    def _after_play(
        self,
        state: CubeState,
        results: list[Position],
        before_roll: Callable[[list[CubeState], list[Position]], Values],
    ) -> Values:
        """The mover's equities, once the opponent has made the best use of the cube."""
        going, facing = np.array([bool(each.mine) for each in results]), state.opposite
        equities = np.zeros(len(results))
        for n in np.flatnonzero(~going):
            won = state.stakes.ending(self.variant.rules.win_kind(results[n]), state.cube)
            equities[n] = state.stakes.as_equity(won, state.cube)
        if going.any():
            positions = [each.flipped() for each in results if each.mine]
            held, *taken = before_roll([facing, *[facing.taken] * facing.may_double], positions)
            doubled = [np.minimum(facing.rescaled(each, facing.taken), 1) for each in taken]
            equities[going] = -np.max([held, *doubled], axis=0)
        return equities


def read_match_table(path: Path) -> dict[tuple[int, int, bool], float]:
    """The solved scores. A row has both needs, whether Crawford is past, and the chance."""
    rows = json.loads(path.read_text())
    return {(mine, theirs, past): chance for mine, theirs, past, chance in rows}
