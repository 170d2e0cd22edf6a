"""The legal ways to play a roll."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum, auto
from functools import cached_property, lru_cache
from typing import TypeAlias

from rules.dice import FACES, Roll
from rules.position import BAR, HOME, OFF, Position, Side, Step, moved
from rules.refusals import IllegalPlay
from rules.variants import Hindrance, Variant


@dataclass(frozen=True)
class Play:
    steps: tuple[Step, ...]
    result: Position
    """The position after the play, still as the mover sees it."""


class Obstacle(Enum):
    """What stops a step in any kind of nardy. A `Hindrance` stops one to an open point."""

    BAR_FIRST = auto()
    CLOSED = auto()
    NOT_HOME = auto()
    NOT_REARMOST = auto()


_Stage: TypeAlias = tuple[Side, Side, tuple[int, ...]]
"""A turn part of the way through: both sides, and the dice left. Plain tuples are quickest."""

_step = lru_cache(maxsize=512, typed=True)(Step)
"""There are only 300 steps, and finding one is quicker than making it."""


class LegalPlays:
    """Every legal play of one roll, whole or a step at a time.

    Methods that take the steps made so far raise `IllegalPlay` unless a legal play starts so.
    """

    def __init__(
        self, variant: Variant, position: Position, roll: Roll, waived: Hindrance | None = None
    ) -> None:
        """`waived` leaves out one of long nardy's rules, to find what that rule takes away."""
        self._variant, self._rules, self._roll, self._waived = variant, variant.rules, roll, waived
        self._position, self._start = position, (*position, roll.dice)
        self._completions: dict[tuple[Step, ...], list[Play]] = {}
        self._depth: dict[_Stage, int] = {}
        self._met: defaultdict[_Stage, set[Hindrance]] = defaultdict(set)

    @cached_property
    def _onward(self) -> defaultdict[_Stage, dict[Step, _Stage]]:
        """The legal steps of each stage. Finding them also fills `_depth` and `_met`."""
        onward = defaultdict[_Stage, dict[Step, _Stage]](dict)
        if self._explore(self._start, onward) == 1:
            first = onward[self._start]
            larger = max(step.die for step in first)
            onward[self._start] = {s: then for s, then in first.items() if s.die == larger}
            if len({then[:2] for then in first.values()}) > len(set(onward[self._start].values())):
                self._met[self._start].add(Hindrance.LARGER_DIE)
        return onward

    @cached_property
    def plays(self) -> list[Play]:
        """One play for each distinct result. Empty when the turn passes."""
        return self.completions(()) if self._onward[self._start] else []

    @property
    def has_choice(self) -> bool:
        """Whether there is more than one play."""
        first, last = (self._end(pick) for pick in (0, -1))
        return first != last or len(self.plays) > 1

    def _end(self, pick: int) -> tuple[Side, Side]:
        """The result of always taking the step with that index."""
        stage = self._start
        while onward := [*self._onward[stage].values()]:
            stage = onward[pick]
        return stage[:2]

    @cached_property
    def hindrances(self) -> tuple[Hindrance, ...]:
        """The rules that cost this turn a result. One that only fixes an order is left out."""
        results, met = self._results(), set[Hindrance]().union(*self._met.values())
        for rule in met & {Hindrance.HEAD, Hindrance.BLOCK}:
            freer = LegalPlays(self._variant, self._position, self._roll, rule)
            if freer._results() <= results:
                met.remove(rule)
        return tuple(rule for rule in Hindrance if rule in met)

    def hindrances_after(self, steps: Sequence[Step]) -> tuple[Hindrance, ...]:
        """The rules that forbid some next step."""
        stage = self._walk(steps)
        met = self._met.get(stage, ())
        return tuple(rule for rule in Hindrance if rule in met)

    def next_steps(self, steps: Sequence[Step]) -> list[Step]:
        """The steps that lead on to a whole play: larger die first, then by point."""
        return list(self._onward[self._walk(steps)])

    def stages(self) -> list[list[tuple[Step, int]]]:
        """Every legal sequence of steps, as stages of the turn from the start, which is stage 0.

        Each stage lists its steps with the stage that each leads to. One with none is a whole play.
        """
        numbers, found, stages, onward = {self._start: 0}, [self._start], [], self._onward
        for stage in found:
            steps = []
            for step, then in onward.get(stage, {}).items():
                steps.append((step, number := numbers.setdefault(then, len(found))))
                if number == len(found):
                    found.append(then)
            stages.append(steps)
        return stages

    def obstacle(
        self, steps: Sequence[Step], source: int, die: int | None = None
    ) -> Hindrance | Obstacle | None:
        """Why a checker cannot move after those steps: by that die or, with none, by any.

        None if it can, or if there is no such checker or die.
        """
        mine, theirs, left = stage = self._walk(steps)
        dice = [each for each in dict.fromkeys(left) if die in (None, each)]
        can_move = any(step.source == source and step.die in dice for step in self._onward[stage])
        if can_move or not dice or source not in mine:
            return None
        stops = [self._try_step(mine, theirs, source, each) for each in dice]
        if any(isinstance(each, tuple) for each in stops):
            return (
                Hindrance.LARGER_DIE
                if Hindrance.LARGER_DIE in self._met[stage]
                else Hindrance.WHOLE_ROLL
            )
        rules = [each[0] for each in stops if isinstance(each, list)]
        return rules[0] if rules else next(each for each in stops if isinstance(each, Obstacle))

    def with_hits(self, steps: Sequence[Step]) -> tuple[Step, ...]:
        """The same steps with every hit marked, for a caller who knows only points and dice."""
        if play := self._with_every_die(steps):
            return play.steps
        marked: tuple[Step, ...] = ()
        for step in steps:
            hitting = Step(step.source, step.die, hit=True)
            marked += (
                hitting if hitting in self.next_steps(marked) else Step(step.source, step.die),
            )
        self._walk(marked)
        return marked

    def position_after(self, steps: Sequence[Step]) -> Position:
        return Position(*self._walk(steps)[:2])

    def completions(self, steps: Sequence[Step]) -> list[Play]:
        """One whole play for each distinct result that can still be reached."""
        if (begun := tuple(steps)) not in self._completions:
            self._completions[begun] = self._complete(begun)
        return list(self._completions[begun])

    def _complete(self, steps: tuple[Step, ...]) -> list[Play]:
        routes = {self._walk(steps): steps}
        for _ in range(self._depth[self._start] - len(steps)):
            further: dict[_Stage, tuple[Step, ...]] = {}
            for stage, route in routes.items():
                for step, then in self._onward[stage].items():
                    if then not in further:
                        further[then] = (*route, step)
            routes = further
        return [Play(route, Position(*stage[:2])) for stage, route in routes.items()]

    def whole(self, steps: Sequence[Step]) -> Play:
        if (play := self._with_every_die(steps)) and play.steps == tuple(steps):
            return play
        if self._onward[stage := self._walk(steps)]:
            raise IllegalPlay("more of the roll can be played")
        return Play(tuple(steps), Position(*stage[:2]))

    def _with_every_die(self, steps: Sequence[Step]) -> Play | None:
        """The play, with its hits marked, if those steps are possible and use the whole roll.

        No other play can then be obligatory, so the others need not be found.
        """
        (mine, theirs, dice), marked = self._start, []
        if sorted(step.die for step in steps) != sorted(dice):
            return None
        for step in steps:
            tried = step.source in mine and self._try_step(mine, theirs, step.source, step.die)
            if not isinstance(tried, tuple):
                return None
            marked.append(tried[0])
            mine, theirs = tried[1:]
        return Play(tuple(marked), Position(mine, theirs))

    def _results(self) -> set[Position]:
        return {play.result for play in self.completions(())}

    def _walk(self, steps: Sequence[Step]) -> _Stage:
        stage, onward = self._start, self._onward
        for step in steps:
            if step not in onward[stage]:
                raise IllegalPlay(f"a {step.die} cannot be played from {step.source}")
            stage = onward[stage][step]
        return stage

    def _explore(self, stage: _Stage, onward: dict[_Stage, dict[Step, _Stage]]) -> int:
        """How many more dice can be played. Keeps only the steps that play that many."""
        if (known := self._depth.get(stage)) is not None:
            return known
        (mine, theirs, dice), options, most = stage, [], 0
        sources = (BAR,) if BAR in mine else dict.fromkeys(mine)
        for die in dict.fromkeys(dice):
            rest = dice[1:] if die == dice[0] else dice[:-1]
            for source in sources:
                tried = self._try_step(mine, theirs, source, die)
                if isinstance(tried, tuple):
                    then = tried[1], tried[2], rest
                    depth = self._explore(then, onward) + 1 if rest else 1
                    options.append((tried[0], then, depth))
                    if depth > most:
                        most = depth
                elif isinstance(tried, list):
                    self._met[stage].update(tried)
        self._depth[stage], steps = most, onward[stage]
        for step, then, depth in options:
            if depth == most:
                steps[step] = then
            elif then[0]:
                self._met[stage].add(Hindrance.WHOLE_ROLL)
        return most

    def _try_step(
        self, mine: Side, theirs: Side, source: int, die: int
    ) -> tuple[Step, Side, Side] | Obstacle | list[Hindrance]:
        """The step with both sides after it, or what forbids it."""
        rules, target, enemies = self._rules, source - die if source > die else OFF, 0
        if mine[0] == BAR != source:
            return Obstacle.BAR_FIRST
        if target == OFF:
            if mine[0] > HOME:
                return Obstacle.NOT_HOME
            if source < die and source != mine[0]:
                return Obstacle.NOT_REARMOST
        elif (enemies := theirs.count(rules.opposite(target))) >= rules.closed_by:
            return Obstacle.CLOSED
        left = moved(theirs, rules.opposite(target), BAR) if enemies else theirs
        after = moved(mine, source, target)
        broken = rules.forbids(self._position.mine, self._roll, after, left)
        if broken and broken != [self._waived]:
            return broken
        return _step(source, die, enemies > 0), after, left


def is_stuck(variant: Variant, position: Position) -> bool:
    """Whether neither side can move with any roll, as may be so in a set position."""
    sides, rolls = (position, position.flipped()), [Roll(die, die) for die in FACES]
    return not any(
        LegalPlays(variant, each, roll).next_steps(()) for each in sides for roll in rolls
    )
