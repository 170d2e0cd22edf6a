"""One game of a match, from the opening roll to its result."""

from dataclasses import dataclass
from enum import StrEnum
from functools import lru_cache

from rules.cube import Cube
from rules.dice import Roll
from rules.events import GameResult
from rules.plays import LegalPlays
from rules.position import Position
from rules.refusals import OutOfPlace
from rules.seats import Seat
from rules.variants import Variant, WinKind


class Phase(StrEnum):
    """The question that a match is asking."""

    READY = "ready"
    ROLL = "roll"
    """Roll or double?"""
    MOVE = "move"
    TAKE = "take"
    """Take or pass?"""
    RESIGNATION = "resignation"
    """Accept or refuse?"""
    OVER = "over"


@dataclass(frozen=True)
class Game:
    variant: Variant
    number: int
    turn: Seat
    position: Position
    """The checkers, as the player on turn sees them."""
    cube: Cube | None
    crawford: bool = False
    roll: Roll | None = None
    doubled: bool = False
    resignation: WinKind | None = None
    """A resignation that the player on turn has offered, and that is not yet answered."""
    refused: WinKind | None = None
    """The largest resignation refused on this turn."""
    result: GameResult | None = None

    @property
    def phase(self) -> Phase:
        if self.result:
            return Phase.READY
        if self.resignation:
            return Phase.RESIGNATION
        if self.doubled:
            return Phase.TAKE
        return Phase.MOVE if self.roll else Phase.ROLL

    @property
    def stake(self) -> int:
        return self.cube.value if self.cube else 1

    @property
    def legal(self) -> LegalPlays:
        if self.roll is None:
            raise OutOfPlace("the dice have not been rolled")
        return legal_plays(self.variant, self.position, self.roll)

    def seen_by(self, seat: Seat) -> Position:
        return self.position if seat is self.turn else self.position.flipped()

    def worst_loss(self, seat: Seat) -> WinKind:
        """The largest kind of loss still possible. Resigning that needs no acceptance."""
        return self.variant.rules.worst_loss(self.seen_by(seat))

    def resignations(self, seat: Seat) -> list[WinKind]:
        """The kinds of loss that a seat may resign now.

        An offer stops the clock, so it is made only on one's own turn, and can only be raised.
        """
        if self.result:
            return []
        worst = self.worst_loss(seat)
        if seat is not self.turn or self.phase not in (Phase.ROLL, Phase.MOVE):
            return [worst]
        return [*(kind for kind in WinKind if (self.refused or 0) < kind < worst), worst]


# A turn's plays are asked for by the referee, the keyboard and the picture, all within a moment.
# They are many objects, so keeping more would slow every garbage collection.
legal_plays = lru_cache(maxsize=48)(LegalPlays)
