"""What each side has thrown, against what fair dice give."""

from collections.abc import Iterable
from itertools import product
from math import sqrt
from statistics import NormalDist, mean, pvariance
from typing import NamedTuple

from rules.dice import FACES, Dice, Roll
from rules.events import Played
from rules.match import Terms
from rules.seats import BySeat, Seat
from rules.transcript import GameRecord, MatchRecord, unpack

_PIPS = [sum(Roll(*faces).dice) for faces in product(FACES, FACES)]
_MEAN_PIPS, _PIPS_VARIANCE = mean(_PIPS), pvariance(_PIPS)


class Throws(NamedTuple):
    """One side's totals. A double's pips count four times, whether or not they could be played."""

    rolls: int = 0
    doubles: int = 0
    pips: int = 0

    @classmethod
    def total(cls, parts: Iterable["Throws"]) -> "Throws":
        return cls(*map(sum, zip(*parts, strict=True)))

    @property
    def expected_doubles(self) -> float:
        return self.rolls / len(FACES)

    @property
    def expected_pips(self) -> float:
        return self.rolls * _MEAN_PIPS


class Gap(NamedTuple):
    pips: float
    """By how much one side has outrun its expected pips more than the other has."""
    chance: float
    """How often fair dice give a gap so large, either way, by the normal approximation."""


def gap(own: Throws, other: Throws) -> Gap:
    pips = own.pips - own.expected_pips - (other.pips - other.expected_pips)
    spread = sqrt((own.rolls + other.rolls) * _PIPS_VARIANCE)
    beyond = max(abs(pips) - 0.5, 0)  # pips are whole numbers
    return Gap(pips, 2 * NormalDist().cdf(-beyond / spread) if spread else 1)


def rolls_of(record: MatchRecord, seat: Seat) -> list[Roll]:
    """What a side threw. A game's opening roll is left out: it is shared, and never a double."""
    thrown = (each for game in record.games for each in _thrown(game)[1:])
    return [roll for thrower, roll in thrown if thrower is seat]


def throws_of(record: MatchRecord) -> BySeat[Throws]:
    def count(rolls: list[Roll]) -> Throws:
        return Throws.total(Throws(1, roll.is_double, sum(roll.dice)) for roll in rolls)

    return BySeat(*(count(rolls_of(record, seat)) for seat in Seat))


def count_packed(terms: Terms, dice: Dice, packed: bytes) -> BySeat[Throws]:
    """The throws of a match as `transcript.pack` has written it."""
    return throws_of(unpack(terms, dice, packed))


def _thrown(game: GameRecord) -> list[tuple[Seat, Roll]]:
    events = (entry.event for entry in game.entries)
    played = [(event.seat, event.roll) for event in events if isinstance(event, Played)]
    return [*played, (game.end.turn, game.unplayed)] if game.unplayed else played
