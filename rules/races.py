"""A race, in which the sides can no longer meet, and a plain way to play one out."""

from collections import Counter

from rules.plays import LegalPlays, Play
from rules.position import HOME, Position, pips
from rules.variants import Variant

_LAST_QUARTER = 3 * HOME
"""The points above it are the opponent's home in short nardy."""


def is_race(variant: Variant, position: Position) -> bool:
    """Whether no point is left that both sides have yet to stand on or pass."""
    mine, theirs = (max(side, default=0) for side in position)
    return all(variant.rules.opposite(point) > mine for point in range(1, theirs + 1))


def plain_play(legal: LegalPlays) -> Play:
    """A rule of thumb: run from a koks, come home, bear off, and spread what is left."""
    return min(legal.plays, key=_work_left)


def _work_left(play: Play) -> tuple[int, ...]:
    side = play.result.mine
    outside = [point - HOME for point in side if point > HOME]
    crossings = sum((each + HOME - 1) // HOME for each in outside)
    stacking = sum(count * count for count in Counter(side).values())
    exposed_to_koks = sum(point - _LAST_QUARTER for point in side if point > _LAST_QUARTER)
    return exposed_to_koks, sum(outside) + 2 * crossings, len(side), pips(side), stacking
