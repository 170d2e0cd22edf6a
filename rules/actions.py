"""What can be done to a match. A match is the sum of the actions applied to it."""

from dataclasses import dataclass
from enum import StrEnum
from typing import TypeAlias

from rules.position import Step
from rules.seats import Seat
from rules.variants import WinKind


class Call(StrEnum):
    READY = "ready"
    """Ready for the first game or the next one."""
    ROLL = "roll"
    DOUBLE = "double"
    TAKE = "take"
    PASS = "pass"
    ACCEPT = "accept"
    """Accept the opponent's resignation."""
    REFUSE = "refuse"
    RESIGN_MATCH = "resign_match"


@dataclass(frozen=True)
class Say:
    seat: Seat
    call: Call


@dataclass(frozen=True)
class Move:
    seat: Seat
    steps: tuple[Step, ...]


@dataclass(frozen=True)
class ResignGame:
    seat: Seat
    kind: WinKind


@dataclass(frozen=True)
class AddPhrase:
    """One line of a player's own, mixed into the dice."""

    seat: Seat
    text: str


@dataclass(frozen=True)
class Forfeit:
    """The match is awarded against a player, by whoever runs the event."""

    loser: Seat


class Ruling(StrEnum):
    """What the referee does, rather than a player."""

    START_CLOCK = "start_clock"
    PAUSE_CLOCK = "pause_clock"
    RESTORE_CLOCK = "restore_clock"
    FLAG = "flag"
    NEXT_GAME = "next_game"
    """The wait between games is over."""


Action: TypeAlias = Say | Move | ResignGame | AddPhrase | Forfeit | Ruling
