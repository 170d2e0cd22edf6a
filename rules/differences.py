"""How one play of a roll is better than another, in facts that can be seen on the board."""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import StrEnum
from itertools import combinations_with_replacement, groupby

from rules.dice import FACES, Roll
from rules.plays import LegalPlays
from rules.position import BAR, HEAD, HOME, Position
from rules.variants import Variant

_SHORTEST_BLOCK = 4
_CLEARLY_FEWER_SHOTS = 3
_MOST_TOLD = 2


class Gain(StrEnum):
    SAVES_MARS = "saves_mars"
    HITS = "hits"
    KEEPS_BLOCK = "keeps_block"
    BUILDS_BLOCK = "builds_block"
    MAKES_POINT = "makes_point"
    KEEPS_POINT = "keeps_point"
    FEWER_SHOTS = "fewer_shots"
    FREES_HEAD = "frees_head"
    BEARS_OFF = "bears_off"
    BRINGS_HOME = "brings_home"


@dataclass(frozen=True)
class Difference:
    gain: Gain
    number: int = 0
    """The point, or the better play's count: of hits, shots, checkers or points in a row."""
    instead_of: int = 0
    """The other play's count."""


def differences(
    variant: Variant, start: Position, better: Position, other: Position
) -> tuple[Difference, ...]:
    """The clearest one or two things that `better` achieves and `other` does not, if any."""
    plays = variant, start, better, other
    return (*_in_the_race(*plays), *_in_the_fight(*plays))[:_MOST_TOLD]


def shots(variant: Variant, position: Position) -> int:
    """With how many of the 36 rolls the opponent can hit one of `mine`."""
    if not (variant.rules.has_bar and _in_the_way(variant, position, lone=True)):
        return 0
    return sum(
        1 if roll.is_double else 2
        for roll in map(Roll._make, combinations_with_replacement(FACES, 2))
        if any(
            play.result.theirs != position.mine
            for play in LegalPlays(variant, position.flipped(), roll).plays
        )
    )


def _in_the_fight(
    variant: Variant, start: Position, better: Position, other: Position
) -> Iterator[Difference]:
    if not (better.mine and other.mine):
        return
    hits, other_hits = (
        each.theirs.count(BAR) - start.theirs.count(BAR) for each in (better, other)
    )
    if hits > other_hits:
        yield Difference(Gain.HITS, hits, other_hits)
    # Only the points that stood in the way at the start count, so a hit changes none of them.
    before, held, other_held = (
        _in_the_way(variant, Position(each.mine, start.theirs)) for each in (start, better, other)
    )
    was, row, other_row = (_longest_row(variant, each) for each in (before, held, other_held))
    if row >= _SHORTEST_BLOCK and row > other_row:
        yield Difference(Gain.BUILDS_BLOCK if row > was else Gain.KEEPS_BLOCK, row, other_row)
    elif len(held - before) > len(other_held - before) and len(held) >= len(other_held):
        yield Difference(Gain.MAKES_POINT, max(held - before - other_held))
    elif held > other_held:
        yield Difference(Gain.KEEPS_POINT, max(held - other_held))
    left, other_left = shots(variant, better), shots(variant, other)
    if left <= other_left - _CLEARLY_FEWER_SHOTS or left == 0 < other_left:
        yield Difference(Gain.FEWER_SHOTS, left, other_left)


def _in_the_race(
    variant: Variant, start: Position, better: Position, other: Position
) -> Iterator[Difference]:
    rules = variant.rules
    off, other_off = (len(start.mine) - len(each.mine) for each in (better, other))
    home, other_home = (_outside(start) - _outside(each) for each in (better, other))
    if not rules.has_bar and better.mine.count(HEAD) < other.mine.count(HEAD):
        yield Difference(Gain.FREES_HEAD)
    if off and not rules.borne_off(other.mine) and rules.borne_off(start.theirs):
        yield Difference(Gain.SAVES_MARS)
    elif off > other_off:
        yield Difference(Gain.BEARS_OFF, off, other_off)
    elif home > other_home and start.mine[0] <= 2 * HOME and start.theirs[0] <= 2 * HOME:
        yield Difference(Gain.BRINGS_HOME, home, other_home)


def _in_the_way(variant: Variant, position: Position, *, lone: bool = False) -> set[int]:
    """My closed points that some enemy checker has yet to pass or, with `lone`, my open ones."""
    rules, (mine, theirs) = variant.rules, position
    return {
        point
        for point in set(mine) - {BAR}
        if rules.opposite(point) < theirs[0] and (mine.count(point) < rules.closed_by) is lone
    }


def _longest_row(variant: Variant, points: set[int]) -> int:
    """The most of these points that stand in a row along the opponent's way."""
    way = (variant.rules.opposite(point) in points for point in range(1, BAR))
    return max((len(list(row)) for closed, row in groupby(way) if closed), default=0)


def _outside(position: Position) -> int:
    return sum(point > HOME for point in position.mine)
