"""A tournament as a value: its system, its players and its results."""

from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple


class System(StrEnum):
    SWISS_LOSSES = "losses"
    SWISS_ROUNDS = "rounds"
    KNOCKOUT = "knockout"
    ROUND_ROBIN = "round-robin"
    ARENA = "arena"
    """It has no rounds, and so no `Competition`. See `arena`."""

    @property
    def swiss(self) -> bool:
        return self in (System.SWISS_LOSSES, System.SWISS_ROUNDS)

    @property
    def eliminating(self) -> bool:
        """Whether losing puts players out, until one is left."""
        return self in (System.SWISS_LOSSES, System.KNOCKOUT)


class Pair(NamedTuple):
    first: str
    second: str | None
    """None for a bye."""


@dataclass(frozen=True)
class Result:
    """What came of a pair. With no winner, both have forfeited, unless it is not `finished`."""

    pair: Pair
    winner: str | None
    score: tuple[int, int] = (0, 0)
    """The first player's points, then the second's."""
    forfeit: bool = False
    finished: bool = True

    @property
    def players(self) -> list[str]:
        return [player for player in self.pair if player is not None]

    @property
    def played(self) -> bool:
        return self.finished and self.pair.second is not None and not self.forfeit


@dataclass(frozen=True)
class Competition:
    system: System
    players: tuple[str, ...]
    """In a knock-out, from the top seed down. In a round robin, by their numbers in the table."""
    rounds: tuple[tuple[Result, ...], ...] = ()
    limit: int = 3
    """The losses that put a player out, or the number of rounds, in the two Swiss systems."""
    withdrawn: frozenset[str] = frozenset()
    excused: tuple[frozenset[str], ...] = ()
    """By round, those who were out at the time. If a correction brings one back, the rounds that
    they missed are no losses."""
    third_place: bool = False
    seed: int = 0

    def __post_init__(self) -> None:
        if self.system is System.ARENA:
            raise ValueError("an arena has no rounds")
