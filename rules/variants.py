"""What sets one kind of nardy apart from another."""

from enum import IntEnum, StrEnum

from rules.position import BAR, HOME, Position, Side


class WinKind(IntEnum):
    """The value is the points scored before the cube."""

    SINGLE = 1
    MARS = 2
    KOKS = 3


class Rules:
    """The rules of short nardy. Another variant overrides the ones that differ."""

    has_bar = True
    closed_by = 2
    """How many enemy checkers close a point."""

    def __init__(self, start: Side) -> None:
        self.start = Position(start, start)
        self.checkers = len(start)

    def opposite(self, point: int) -> int:
        """The opponent's number for my point."""
        return BAR - point

    def borne_off(self, side: Side) -> int:
        return self.checkers - len(side)

    def win_kind(self, position: Position) -> WinKind:
        """What `mine` scores if the game ends as it stands."""
        if self.borne_off(position.theirs):
            return WinKind.SINGLE
        stranded = position.theirs[0] >= self.opposite(HOME)
        return WinKind.KOKS if stranded else WinKind.MARS

    def worst_loss(self, position: Position) -> WinKind:
        """The largest kind of win that `mine` may yet concede."""
        mine, theirs = position
        if self.borne_off(mine):
            return WinKind.SINGLE
        can_be_hit = mine[0] > self.opposite(theirs[0])
        return WinKind.KOKS if can_be_hit else self.win_kind(position.flipped())


class Variant(StrEnum):
    SPRINT = "sprint"
    SHORT = "short"

    @property
    def rules(self) -> Rules:
        return _RULES[self]


_RULES = {
    Variant.SPRINT: Rules((24, 23, 22)),
    Variant.SHORT: Rules((24,) * 2 + (13,) * 5 + (8,) * 3 + (6,) * 5),
}
