"""The doubling cube."""

from dataclasses import dataclass

from rules.seats import Seat

TOP_VALUE = 64


@dataclass(frozen=True)
class Cube:
    value: int = 1
    owner: Seat | None = None
    """Who may double next. None for a centred cube, which either may turn."""

    def may_double(self, seat: Seat, points_needed: int) -> bool:
        """Whether the seat may double. It may not if the cube already covers the points it
        needs."""
        return self.owner in (None, seat) and self.value < min(TOP_VALUE, points_needed)

    def taken_by(self, seat: Seat) -> "Cube":
        return Cube(self.value * 2, seat)
