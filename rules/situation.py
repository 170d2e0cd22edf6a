"""A position with all that bears on it: turn, dice, cube and score."""

from dataclasses import dataclass, replace

from rules.cube import Cube
from rules.dice import Roll
from rules.position import Position
from rules.seats import BySeat, Seat
from rules.variants import Variant, WinKind

_LOVE_ALL = BySeat(0, 0)


@dataclass(frozen=True)
class Situation:
    variant: Variant
    position: Position
    """The checkers, as `turn` sees them."""
    turn: Seat = Seat.WHITE
    roll: Roll | None = None
    cube: Cube | None = None
    """The cube, or None in a game without one."""
    doubled: bool = False
    """`turn` has doubled, and the opponent is to answer."""
    score: BySeat[int] = _LOVE_ALL
    length: int = 0
    """The match's length, or 0 for a single game outside any match."""
    crawford: bool = False
    jacoby: bool = False
    """A rule of some games outside a match: until the cube is turned, a mars scores one point."""

    @property
    def stake(self) -> int:
        return self.cube.value if self.cube else 1

    @property
    def may_double(self) -> bool:
        needed = self.length - self.score[self.turn] if self.length else 2 * self.stake
        return self.cube is not None and self.cube.may_double(self.turn, needed)

    @property
    def cube_is_live(self) -> bool:
        """Whether either player may yet double."""
        return any(replace(self, turn=seat).may_double for seat in Seat)

    @property
    def under_jacoby(self) -> bool:
        """Whether the Jacoby rule holds now: the game has it, and nobody has turned the cube."""
        return self.jacoby and not self.length and self.cube is not None and not self.cube.owner

    def at_stake(self, kind: WinKind, winner: Seat) -> bool:
        """Whether a mars or a koks can still be won, and would gain more than the next lesser
        win with the cube as it is."""
        if self.variant.rules.worst_loss(self.seen_by(winner.other)) < kind:
            return False
        if self.length:
            return (kind - 1) * self.stake < self.length - self.score[winner]
        return not self.under_jacoby

    def seen_by(self, seat: Seat) -> Position:
        return self.position if seat is self.turn else self.position.flipped()
