"""The doubling cube."""

from dataclasses import dataclass

from rules.seats import Seat

TOP_VALUE = 64


@dataclass(frozen=True)
class Cube:
    value: int = 1
    owner: Seat | None = None
    """Nobody owns a centred cube."""

    def may_double(self, seat: Seat, points_needed: int) -> bool:
        """A cube that already covers the points the seat needs is dead."""
        return self.owner in (None, seat) and self.value < min(TOP_VALUE, points_needed)

    def taken_by(self, seat: Seat) -> "Cube":
        return Cube(self.value * 2, seat)
