"""Dice that follow from a secret seed, so that they can be checked after the match."""

import hashlib
import hmac
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import count
from typing import NamedTuple

from rules.copying import replace
from rules.seats import BySeat

FACES = range(1, 7)
_UNBIASED_BELOW = 252  # the largest multiple of six that a byte can hold
_SILENCE = BySeat("", "")


class Roll(NamedTuple):
    first: int
    second: int

    @property
    def is_double(self) -> bool:
        return self.first == self.second

    @property
    def dice(self) -> tuple[int, ...]:
        """The dice to play, larger first: four of them for a double."""
        return (self.first,) * 4 if self.is_double else (max(self), min(self))


@dataclass(frozen=True)
class Seed:
    """A secret from which the rolls follow, beginning with the one of that number."""

    text: str = field(repr=False)
    first_roll: int = 0

    @property
    def commitment(self) -> str:
        """The hash shown before its first roll: SHA-256 of the text."""
        return hashlib.sha256(self.text.encode()).hexdigest()


@dataclass(frozen=True)
class Dice:
    seed: str = field(repr=False)
    rolled: int = 0
    phrases: BySeat[str] = _SILENCE
    """Added by the players after the seed was fixed, so that nobody could have picked the rolls."""
    later_seeds: tuple[Seed, ...] = ()
    """Each took over in mid-match from one that may have been revealed."""

    @property
    def seeds(self) -> tuple[Seed, ...]:
        return Seed(self.seed), *self.later_seeds

    @property
    def commitment(self) -> str:
        """The hash shown before the first roll: SHA-256 of the seed's text."""
        return Seed(self.seed).commitment

    def reseeded(self, seed: str) -> "Dice":
        """The same dice, with every roll still to come following from a new seed."""
        return replace(self, later_seeds=(*self.later_seeds, Seed(seed, self.rolled)))

    def roll(self) -> tuple[Roll, "Dice"]:
        """The next roll, and the dice to use after it."""
        faces = self._faces()
        return Roll(next(faces), next(faces)), replace(self, rolled=self.rolled + 1)

    def opening(self) -> tuple[Roll, "Dice"]:
        """White's die and Black's, thrown until they differ."""
        roll, dice = self.roll()
        return dice.opening() if roll.is_double else (roll, dice)

    def _faces(self) -> Iterator[int]:
        begun = (each.text for each in reversed(self.later_seeds) if each.first_roll <= self.rolled)
        key = "\n".join((next(begun, self.seed), *self.phrases.values())).rstrip("\n").encode()
        for block in count():
            digest = hmac.digest(key, f"{self.rolled}:{block}".encode(), "sha256")
            yield from (byte % 6 + 1 for byte in digest if byte < _UNBIASED_BELOW)
