"""The two places at the board."""

from dataclasses import dataclass
from enum import StrEnum
from typing import Generic, TypeVar

T = TypeVar("T")


class Seat(StrEnum):
    WHITE = "white"
    BLACK = "black"

    @property
    def other(self) -> "Seat":
        return _BLACK if self is _WHITE else _WHITE


_WHITE, _BLACK = Seat  # Python 3.11 is slow to find an enum's members


@dataclass(frozen=True)
class BySeat(Generic[T]):
    """One value for each seat."""

    white: T
    black: T

    def __getitem__(self, seat: Seat) -> T:
        return self.white if seat is _WHITE else self.black

    def set(self, seat: Seat, value: T) -> "BySeat[T]":
        return BySeat(value, self.black) if seat is _WHITE else BySeat(self.white, value)

    def values(self) -> tuple[T, T]:
        return self.white, self.black
