"""Reads the coach's sentence about two plays as a player would, and tests each of its claims.

It has a move generator of its own, so that it shares no fault with the code that it tests.
"""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import lru_cache
from itertools import combinations_with_replacement
from random import Random

from rules import Play, Situation, Variant

Side = tuple[int, ...]
Outcome = tuple[Side, Side, bool]
"""The mover's side, the other's, and whether a step has landed on a watched point."""

_ROLLS = {dice: 2 - (dice[0] == dice[1]) for dice in combinations_with_replacement(range(1, 7), 2)}
_ASIDE = 99
"""Where a checker waits that is lifted from the board without being borne off."""
_ROLLOUTS = 1000
_REAL_RISK = 0.05
_OF_USE = 4
"""The fewest of the opponent's 36 rolls that a point or a block must hinder to be worth naming."""


def across(game: Variant, point: int) -> int:
    return (point + 11) % 24 + 1 if game is Variant.LONG else 25 - point


def _without(side: Side, point: int, *added: int) -> Side:
    at = side.index(point)
    return tuple(sorted([*side[:at], *side[at + 1 :], *added], reverse=True))


def _walls_in(game: Variant, mover: Side, other: Side) -> bool:
    held = {across(game, point) for point in mover}
    rows = (set(range(low, low + 6)) for low in range(1, other[-1] - 5))
    return len(other) == 15 and any(row <= held for row in rows)


def _steps(game: Variant, mover: Side, other: Side, die: int) -> Iterator[tuple[Side, Side, int]]:
    for source in {25} if 25 in mover else set(mover):
        if (target := source - die) < 1:
            if mover[0] <= 6 and source in (die, mover[0]):
                yield _without(mover, source), other, 0
        elif not (enemies := other.count(across(game, target))):
            yield _without(mover, source, target), other, target
        elif enemies == 1 and game is not Variant.LONG:
            yield _without(mover, source, target), _without(other, across(game, target), 25), target


@lru_cache(maxsize=100_000)
def outcomes(
    game: Variant, mover: Side, other: Side, dice: tuple[int, int], watched: Side = ()
) -> list[Outcome]:
    """All that a legal play of the dice can lead to."""
    low, high = dice
    from_head = 2 if mover.count(24) == 15 and dice in ((3, 3), (4, 4), (6, 6)) else 1
    found = []
    for order in [[low] * 4] if low == high else [[high, low], [low, high]]:
        reached, used = {(mover, other, False)}, 0
        for die in order:
            further = {
                (own, enemy, landed or target in watched)
                for *sides, landed in reached
                for own, enemy, target in _steps(game, *sides, die)
                if game is not Variant.LONG
                or (
                    mover.count(24) - own.count(24) <= from_head and not _walls_in(game, own, enemy)
                )
            }
            if not further:
                break
            reached, used = further, used + die
        found.append((used, reached))
    most = max(used for used, _ in found)
    return sorted({each for used, reached in found if used == most for each in reached})


@dataclass(frozen=True)
class Comparison:
    """The two plays of "Unlike `other`, the `best` play…". Each method tests one claim."""

    situation: Situation
    best: Play
    other: Play

    def hits(self, n: int = 1, rather_than: int = 0) -> bool:
        return self._steps_that(lambda step: step.hit, n, rather_than)

    def takes_from_the_head(self, n: int, rather_than: int = 0) -> bool:
        is_long = self.situation.variant is Variant.LONG
        return is_long and self._steps_that(lambda step: step.source == 24, n, rather_than)

    def bears_off(self, n: int, rather_than: int = 0) -> bool:
        return self._steps_that(lambda step: step.source <= step.die, n, rather_than)

    def brings_home(self, n: int, rather_than: int = 0) -> bool:
        return self._steps_that(lambda step: 6 < step.source <= 6 + step.die, n, rather_than)

    def fewer_shots(self, n: int, rather_than: int) -> bool:
        return (self._shots(self.best), self._shots(self.other)) == (n, rather_than) and (
            n < rather_than
        )

    def no_shot(self) -> bool:
        return self._shots(self.best) == 0 < self._shots(self.other)

    def makes_point(self, point: int) -> bool:
        return self._holders([point]) == (False, True, False) and self._of_use([point])

    def keeps_point(self, point: int) -> bool:
        return self._holders([point]) == (True, True, False) and self._of_use([point])

    def builds_block(self, length: int) -> bool:
        return self._has_block(length, stood=False)

    def keeps_block(self, length: int) -> bool:
        return self._has_block(length, stood=True)

    def saves_mars(self) -> bool:
        """A mars would cost more than a plain loss, and only the other play leaves a real risk."""
        now, cube = self.situation, self.situation.cube
        if now.length:
            counts = now.score[now.turn.other] + (cube.value if cube else 1) < now.length
        else:
            counts = not (now.jacoby and cube and cube.owner is None)
        return counts and self._mars_risk(self.best) == 0 < _REAL_RISK <= self._mars_risk(
            self.other
        )

    def _steps_that(self, does: Callable, n: int, rather_than: int) -> bool:
        counts = [sum(map(does, play.steps)) for play in (self.best, self.other)]
        return counts == [n, rather_than] and n > rather_than

    def _rolls(self, mine: Side, theirs: Side, does: Callable, watched: Side = ()) -> int:
        game = self.situation.variant
        return sum(
            ways
            for dice, ways in _ROLLS.items()
            if any(does(each) for each in outcomes(game, theirs, mine, dice, watched))
        )

    def _shots(self, play: Play) -> int:
        mine, theirs = play.result
        return self._rolls(mine, theirs, lambda each: each[1].count(25) > mine.count(25))

    def _holds(self, side: Side, points: list[int]) -> bool:
        least = 1 if self.situation.variant is Variant.LONG else 2
        return all(side.count(point) >= least for point in points)

    def _holders(self, points: list[int]) -> tuple[bool, ...]:
        """Whether the points are held at the start, after the best play and after the other."""
        positions = self.situation.position, self.best.result, self.other.result
        return tuple(self._holds(each.mine, points) for each in positions)

    def _of_use(self, points: list[int]) -> bool:
        """Whether the opponent could land there next turn, if the points were open."""
        mine, theirs = self.best.result
        opened = tuple(sorted((_ASIDE if p in points else p for p in mine), reverse=True))
        watched = tuple(across(self.situation.variant, point) for point in points)
        return self._rolls(opened, theirs, lambda each: each[2], watched) >= _OF_USE

    def _blocks(self, play: Play, length: int) -> list[list[int]]:
        """The rows of that many held points, with an enemy checker behind them."""
        (mine, theirs), game = play.result, self.situation.variant
        lows = range(1, theirs[0] - length + 1)
        rows = ([across(game, low + n) for n in range(length)] for low in lows)
        return [row for row in rows if self._holds(mine, row)]

    def _has_block(self, length: int, *, stood: bool) -> bool:
        if self._blocks(self.other, length) or self._blocks(self.best, length + 1):
            return False
        rows = self._blocks(self.best, length)
        return any(self._holders(row) == (stood, True, False) and self._of_use(row) for row in rows)

    def _mars_risk(self, play: Play) -> float:
        """The share of rollouts lost with nothing borne off, as both sides hurry to bear off."""
        game, random, lost = self.situation.variant, Random(0), 0
        whole = 3 if game is Variant.SPRINT else 15
        for _ in range(_ROLLOUTS):
            mine, theirs = play.result
            while len(mine) == whole and theirs:
                theirs, mine = _hurry(game, theirs, mine, random)
                if theirs:
                    mine, theirs = _hurry(game, mine, theirs, random)
            lost += len(mine) == whole
        return lost / _ROLLOUTS


def _hurry(game: Variant, mover: Side, other: Side, random: Random) -> tuple[Side, Side]:
    low, high = sorted((random.randint(1, 6), random.randint(1, 6)))
    choices = outcomes(game, mover, other, (low, high))
    return min(choices, key=lambda each: (len(each[0]), -sum(each[1]), each[0]))[:2]


_N, _RATHER = r"(\d+)", r"(?: (?:rather than|вместо) (\d+))?"
PHRASES = {
    "saves_mars": ("saves the mars", "спасает от марса"),
    "hits": (rf"hits(?: {_N} checkers{_RATHER})?", rf"бьёт (?:{_N} )?шаш\w+{_RATHER}"),
    "keeps_block": (rf"keeps a block of {_N} points", rf"сохраняет блок из {_N} пунктов"),
    "builds_block": (rf"builds a block of {_N} points", rf"строит блок из {_N} пунктов"),
    "makes_point": (rf"makes point {_N}", rf"закрывает пункт {_N}"),
    "keeps_point": (rf"keeps point {_N}", rf"сохраняет пункт {_N}"),
    "fewer_shots": (
        rf"leaves {_N} shots? in 36{_RATHER}",
        rf"оставляет сопернику {_N} бьющ\w+ брос\w+ из 36{_RATHER}",
    ),
    "no_shot": ("leaves no shot", "не подставляет шашек под удар"),
    "takes_from_the_head": (
        rf"takes {_N} checkers? from the head{_RATHER}",
        rf"снимает {_N} шаш\w+ с головы{_RATHER}",
    ),
    "bears_off": (rf"bears off {_N} checkers?{_RATHER}", rf"выбрасывает {_N} шаш\w+{_RATHER}"),
    "brings_home": (
        rf"brings {_N} checkers? home{_RATHER}",
        rf"заводит в дом {_N} шаш\w+{_RATHER}",
    ),
}
"""How each claim is worded in English and in Russian, by its method of `Comparison`."""


def claims_in(sentence: str) -> list[tuple[str, tuple[int, ...]]]:
    """Each claim's kind and numbers. Words that `PHRASES` lacks raise `ValueError`."""
    claims = []
    said = re.split("the best play |лучший ход ", sentence)[-1].removesuffix(".")
    for phrase in filter(None, re.split(" and | и ", said)):
        [claim] = [
            (kind, tuple(int(number) for number in found.groups() if number))
            for kind, patterns in PHRASES.items()
            for pattern in patterns
            if (found := re.fullmatch(pattern, phrase))
        ]
        claims.append(claim)
    return claims
