"""How one play of a roll is better than another, in facts that can be seen on the board."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from enum import StrEnum
from itertools import chain, combinations_with_replacement, groupby, islice

from rules.dice import FACES, Roll
from rules.plays import LegalPlays
from rules.position import BAR, HEAD, HOME, Position
from rules.situation import Situation
from rules.variants import Variant, WinKind

_SHORTEST_BLOCK = 4
_CLEARLY_FEWER_SHOTS = 3
_MOST_TOLD = 2
_MOST_STEPS = 4
_REAL_THREAT = 3
"""The fewest rolls in 36 that make a mars a threat."""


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
    """The point, or the better play's count: of hits, checkers, points in a row, or the rolls
    with which the opponent hits or wins a mars."""
    instead_of: int = 0
    """The other play's count."""


def differences(situation: Situation, better: Position, other: Position) -> tuple[Difference, ...]:
    """The clearest one or two things that `better` achieves and `other` does not, if any."""
    race = _in_the_race(situation, better, other)
    fight = _in_the_fight(situation.variant, situation.position, better, other)
    return tuple(islice(chain(race, fight), _MOST_TOLD))


def shots(variant: Variant, position: Position) -> int:
    """With how many of the 36 rolls the opponent can hit one of `mine`."""
    lone = set(position.mine) - _closed(variant, position) - {BAR}
    if not _in_the_way(variant, position, lone):
        return 0
    return _rolls_that(variant, position, lambda reply: reply.theirs != position.mine)


def _in_the_race(situation: Situation, better: Position, other: Position) -> Iterator[Difference]:
    variant, start = situation.variant, situation.position
    off, other_off = (len(start.mine) - len(each.mine) for each in (better, other))
    home, other_home = (_outside(start) - _outside(each) for each in (better, other))
    led, other_led = (start.mine.count(HEAD) - each.mine.count(HEAD) for each in (better, other))
    if not variant.rules.has_bar and led > other_led:
        yield Difference(Gain.FREES_HEAD, led, other_led)
    if off and not other_off and (threats := _mars_threats(situation, other)) >= _REAL_THREAT:
        yield Difference(Gain.SAVES_MARS, 0, threats)
    elif off > other_off:
        yield Difference(Gain.BEARS_OFF, off, other_off)
    elif home > other_home and start.mine[0] <= 2 * HOME and start.theirs[0] <= 2 * HOME:
        yield Difference(Gain.BRINGS_HOME, home, other_home)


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
    if held := _block(variant, start, better, other) or _point(variant, start, better, other):
        yield held
    left, other_left = shots(variant, better), shots(variant, other)
    if left <= other_left - _CLEARLY_FEWER_SHOTS or left == 0 < other_left:
        yield Difference(Gain.FEWER_SHOTS, left, other_left)


def _block(
    variant: Variant, start: Position, better: Position, other: Position
) -> Difference | None:
    was, row, other_row = (_longest_row(variant, each) for each in (start, better, other))
    if len(row) < max(_SHORTEST_BLOCK, len(other_row) + 1) or not _in_reach(variant, better, row):
        return None
    if row <= _closed(variant, start):
        # After a hit, a row that both plays keep stands in the way for only one of them.
        kept_by_both = row <= _closed(variant, other)
        return None if kept_by_both else Difference(Gain.KEEPS_BLOCK, len(row), len(other_row))
    built = len(row) > len(was) and not row <= _closed(variant, other)
    return Difference(Gain.BUILDS_BLOCK, len(row), len(other_row)) if built else None


def _point(
    variant: Variant, start: Position, better: Position, other: Position
) -> Difference | None:
    """A point that takes a number from the opponent, unless the other play has as much instead."""
    before, held, other_held = (
        _in_the_way(variant, better, _closed(variant, each)) for each in (start, better, other)
    )
    useful = _in_reach(variant, better, held - other_held)
    makes_more = len(held - before) > len(other_held - before) and len(held) >= len(other_held)
    if makes_more and useful - before:
        return Difference(Gain.MAKES_POINT, max(useful - before))
    if held > other_held and useful:
        return Difference(Gain.KEEPS_POINT, max(useful))
    return None


def _mars_threats(situation: Situation, position: Position) -> int:
    """With how many of the 36 rolls the opponent then wins, by a mars that counts."""
    if len(position.theirs) > _MOST_STEPS:
        return 0
    if not situation.at_stake(WinKind.MARS, situation.turn.other):
        return 0
    return _rolls_that(situation.variant, position, lambda reply: not reply.mine)


def _rolls_that(variant: Variant, position: Position, does: Callable[[Position], bool]) -> int:
    """How many of the opponent's 36 rolls have a play whose result `does` that."""
    return sum(
        1 if roll.is_double else 2
        for roll in map(Roll._make, combinations_with_replacement(FACES, 2))
        if any(does(play.result) for play in LegalPlays(variant, position.flipped(), roll).plays)
    )


def _closed(variant: Variant, position: Position) -> set[int]:
    mine = position.mine
    return {
        point for point in mine if point != BAR and mine.count(point) >= variant.rules.closed_by
    }


def _in_the_way(variant: Variant, position: Position, points: set[int]) -> set[int]:
    """Those of my points that some enemy checker has yet to pass."""
    return {point for point in points if variant.rules.opposite(point) < position.theirs[0]}


def _in_reach(variant: Variant, position: Position, points: set[int]) -> set[int]:
    """Those of my points that one die would bring an enemy checker to, on the next turn."""
    movers = {BAR} if BAR in position.theirs else set(position.theirs)
    reached = {source - die for source in movers for die in FACES}
    return {point for point in points if variant.rules.opposite(point) in reached}


def _longest_row(variant: Variant, position: Position) -> set[int]:
    """The most of my closed points that stand in a row in the opponent's way."""
    held = _in_the_way(variant, position, _closed(variant, position))
    way = map(variant.rules.opposite, range(1, BAR))
    rows = (set(row) for closed, row in groupby(way, held.__contains__) if closed)
    return max(rows, key=len, default=set())


def _outside(position: Position) -> int:
    return sum(point > HOME for point in position.mine)
