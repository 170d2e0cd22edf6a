"""What happened in a match, including what the rules did by themselves."""

from dataclasses import dataclass
from enum import StrEnum
from typing import TypeAlias

from rules.actions import Call
from rules.dice import Roll
from rules.position import Step
from rules.seats import Seat
from rules.variants import Hindrance, WinKind


class Ending(StrEnum):
    BORNE_OFF = "borne_off"
    PASSED = "passed"
    RESIGNED = "resigned"
    MATCH_RESIGNED = "match_resigned"
    TIME = "time"
    FORFEIT = "forfeit"


@dataclass(frozen=True)
class Opened:
    """A game began. The roll is White's die, then Black's."""

    first: Seat
    opening: Roll


@dataclass(frozen=True)
class Played:
    """A roll was played. With no steps, it could not be."""

    seat: Seat
    roll: Roll
    steps: tuple[Step, ...]
    forced: bool
    on_bar: bool = False
    """The play left a checker of the mover's on the bar."""
    hindrances: tuple[Hindrance, ...] = ()
    """The rules that made a forced play so."""


@dataclass(frozen=True)
class Called:
    """A double, a take, or the refusal of a resignation."""

    seat: Seat
    call: Call
    stake: int


@dataclass(frozen=True)
class GameResult:
    winner: Seat
    ending: Ending
    kind: WinKind
    cube: int

    @property
    def points(self) -> int:
        return self.kind * self.cube


@dataclass(frozen=True)
class MatchResult:
    winner: Seat
    ending: Ending


Event: TypeAlias = Opened | Played | Called | GameResult
