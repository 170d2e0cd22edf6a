"""Dice that follow from a secret seed, so that they can be checked after the match."""

import hashlib
import hmac
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from itertools import count
from typing import NamedTuple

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
class Dice:
    seed: str = field(repr=False)
    rolled: int = 0
    phrases: BySeat[str] = _SILENCE
    """Added by the players after the seed was fixed, so that nobody could have picked the rolls."""

    @property
    def commitment(self) -> str:
        """The hash shown before the first roll: SHA-256 of the seed's text."""
        return hashlib.sha256(self.seed.encode()).hexdigest()

    def roll(self) -> tuple[Roll, "Dice"]:
        """The next roll, and the dice to use after it."""
        faces = self._faces()
        return Roll(next(faces), next(faces)), replace(self, rolled=self.rolled + 1)

    def opening(self) -> tuple[Roll, "Dice"]:
        """White's die and Black's, thrown until they differ."""
        roll, dice = self.roll()
        return dice.opening() if roll.is_double else (roll, dice)

    def _faces(self) -> Iterator[int]:
        key = "\n".join((self.seed, *self.phrases.values())).rstrip("\n").encode()
        for block in count():
            digest = hmac.digest(key, f"{self.rolled}:{block}".encode(), "sha256")
            yield from (byte % 6 + 1 for byte in digest if byte < _UNBIASED_BELOW)
