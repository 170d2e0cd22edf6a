"""An engine built on any evaluator: the best few plays are looked at one roll deeper."""

from collections.abc import Sequence
from copy import copy
from functools import cached_property
from itertools import pairwise
from typing import Protocol

import numpy as np

from engine.chances import POINTS, ROLL_ODDS, ROLLS, Floats, flipped, roll_index, tilted
from engine.stakes import CENTRED, MINE, THEIRS, Character, Stakes, Values
from engine.verdicts import CubeVerdict, Ranked
from rules import LegalPlays, Position, Roll, Situation, Variant, WinKind

_WINS, _MARSES, _LOST_MARSES = slice(3), slice(2), slice(4, None)


class Evaluator(Protocol):
    """Estimates a position's chances for the player who has just moved, whose side is `mine`."""

    def glance(self, positions: Sequence[Position]) -> Floats: ...

    def replies(self, positions: Sequence[Position], worth: Floats) -> Floats:
        """The chances of each position after each of `ROLLS`, played to leave the least `worth`."""
        ...


def best_replies(
    evaluator: Evaluator, variant: Variant, position: Position, worth: Floats
) -> tuple[list[Position], Floats]:
    """For each of `ROLLS`, the position after the opponent's reply, and the mover's chances."""
    facing = position.flipped()
    if not position.mine:
        return [facing] * len(ROLLS), np.repeat(evaluator.glance([position]), len(ROLLS), axis=0)
    plays = [LegalPlays(variant, facing, Roll(*roll)).plays for roll in ROLLS]
    groups = [[play.result for play in each] or [facing] for each in plays]
    replies = [reply for group in groups for reply in group]
    chances = flipped(evaluator.glance(replies))
    values, bounds = chances @ worth, np.cumsum([0, *map(len, groups)])
    best = [start + int(np.argmin(values[start:end])) for start, end in pairwise(bounds)]
    return [replies[n] for n in best], chances[best]


class Judge:
    """Ranks plays and cube actions by equity, where winning or losing the cube's value is 1 or
    -1."""

    def __init__(
        self, variant: Variant, evaluator: Evaluator, cube_life: float, most: int, within: float
    ) -> None:
        """Look deeper at no more than `most` plays, each `within` that much of the best at first
        sight."""
        self.variant, self.evaluator = variant, evaluator
        self._cube_life, self.most, self.within = cube_life, most, within

    @cached_property
    def character(self) -> Character:
        start = ROLL_ODDS @ self.evaluator.replies([self.variant.rules.start], POINTS)[0]
        return Character(tuple(map(float, (start + flipped(start)) / 2)), self._cube_life)

    def rank(
        self, situation: Situation, *, deep: bool = True, also: Position | None = None
    ) -> list[Ranked]:
        """Every legal play, best first. The one that leaves `also` is looked into in any case."""
        assert situation.roll
        if not (plays := LegalPlays(self.variant, situation.position, situation.roll).plays):
            return []
        results = [play.result for play in plays]
        chances = self.evaluator.glance(results)
        equities = self._equities(situation, chances)
        if deep:
            order = np.argsort(-equities)
            gaps = equities[order[0]] - equities
            close = [int(n) for n in order[: self.most] if gaps[n] <= self.within]
            close += [n for n, result in enumerate(results) if result == also and n not in close]
            deeper = self.look_into(situation, [results[n] for n in close])
            chances, equities = self._merged(situation, chances, gaps, close, deeper)
        shown = (chances[:, part].sum(axis=1).tolist() for part in (_WINS, _MARSES, _LOST_MARSES))
        ranked = map(Ranked, plays, equities.tolist(), *shown)
        return sorted(ranked, key=lambda each: -each.equity)

    def weigh_cube(self, situation: Situation, *, deep: bool = True) -> CubeVerdict:
        """Judge the cube for the player on turn, before the roll."""
        stakes, cube = self.stakes(situation), situation.stake
        if deep:
            odds, chances = ROLL_ODDS, self._after_each_roll(situation)
        else:
            odds, chances = (
                np.ones(1, np.float32),
                flipped(self.evaluator.glance([situation.position.flipped()])),
            )
        held = odds @ stakes.value(chances, cube, cube_owner(situation))
        taken = odds @ stakes.value(chances, 2 * cube, THEIRS)
        no_double, take = map(float, stakes.as_equity(np.array([held, taken]), cube))
        return cube_verdict(situation, no_double, take, float(odds @ chances[:, :3].sum(axis=1)))

    def roll_equities(self, situation: Situation) -> Values:
        """The equity after the best play of each of `ROLLS`."""
        return self._equities(situation, self._after_each_roll(situation))

    def accepts(self, situation: Situation, kind: WinKind) -> bool:
        """Whether the opponent does well to accept this resignation from the player on turn."""
        stakes, cube = self.stakes(situation), situation.stake
        equities = self.roll_equities(situation)
        roll = situation.roll
        playing_on = equities[roll_index(roll)] if roll else ROLL_ODDS @ equities
        return bool(stakes.as_equity(stakes.ending(-kind, cube), cube) <= playing_on + 0.005)

    def match_chance(self, situation: Situation, equity: float) -> float:
        """An equity of the player on turn, as their chance of winning the match."""
        stakes, cube = self.stakes(situation), situation.stake
        won, lost = stakes.after(cube), stakes.after(-cube)
        return min(max((won + lost + equity * (won - lost)) / 2, 0), 1)

    def look_into(self, situation: Situation, results: list[Position]) -> tuple[Floats, Values]:
        """Chances and equities after the opponent's cube decision and reply."""
        stakes, cube, owner = self.stakes(situation), situation.stake, cube_owner(situation)
        chances = self.evaluator.replies(results, stakes.aims(cube))
        values = stakes.value(chances, cube, owner) @ ROLL_ODDS
        if stakes.opposite.may_double(cube, -owner):
            taken = stakes.value(chances, 2 * cube, MINE) @ ROLL_ODDS
            values = np.minimum(values, np.maximum(taken, stakes.after(-cube)))
        return ROLL_ODDS @ chances, stakes.as_equity(values, cube)

    def _merged(
        self,
        situation: Situation,
        chances: Floats,
        gaps: Values,
        close: list[int],
        deeper: tuple[Floats, Values],
    ) -> tuple[Floats, Values]:
        """All the plays' chances and equities, once the `close` ones have had a `deeper` look.

        Each of the others stays its gap behind the best, in its chances as in its equity.
        """
        best, behind = int(np.argmax(deeper[1])), gaps + 1e-6
        wanted = self._equities(situation, deeper[0][[best]]) - behind
        chances = tilted(chances, wanted, lambda each: self._equities(situation, each))
        equities = deeper[1][best] - behind
        chances[close], equities[close] = deeper
        return chances, equities

    def _after_each_roll(self, situation: Situation) -> Floats:
        worth = self.stakes(situation).opposite.aims(situation.stake)
        return flipped(self.evaluator.replies([situation.position.flipped()], worth)[0])

    def _equities(self, situation: Situation, chances: Floats) -> Values:
        stakes, cube = self.stakes(situation), situation.stake
        return stakes.as_equity(stakes.value(chances, cube, cube_owner(situation)), cube)

    def stakes(self, situation: Situation) -> Stakes:
        return Stakes.of(self.character, situation, situation.turn)


class DeepJudge(Judge):
    """Looks a second roll ahead at the cube, and at the best three plays if `too_close`."""

    def __init__(self, judge: Judge, further: Evaluator, too_close: float) -> None:
        super().__init__(judge.variant, judge.evaluator, judge._cube_life, judge.most, judge.within)
        self._further, self._too_close = copy(judge), too_close
        self._further.evaluator, self._further.character = further, self.character

    def weigh_cube(self, situation: Situation, *, deep: bool = True) -> CubeVerdict:
        return self._further.weigh_cube(situation, deep=deep)

    def look_into(self, situation: Situation, results: list[Position]) -> tuple[Floats, Values]:
        chances, equities = super().look_into(situation, results)
        gaps = equities.max() - equities
        close = [int(n) for n in np.argsort(gaps)[:3] if gaps[n] < self._too_close]
        if len(close) < 2:
            return chances, equities
        further = self._further.look_into(situation, [results[n] for n in close])
        return self._merged(situation, chances, gaps, close, further)


def cube_verdict(situation: Situation, no_double: float, take: float, win: float) -> CubeVerdict:
    """A verdict from estimates. With no mars to play for, waiting is never worth over a pass."""
    if not situation.at_stake(WinKind.MARS, situation.turn):
        no_double = min(no_double, 1)
    return CubeVerdict(float(no_double), take, win)


def cube_owner(situation: Situation) -> int:
    """`MINE`, `CENTRED` or `THEIRS`, for the player on turn."""
    owner = situation.cube.owner if situation.cube else None
    return CENTRED if owner is None else MINE if owner is situation.turn else THEIRS
