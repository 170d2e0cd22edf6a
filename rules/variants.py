"""What sets one kind of nardy apart from another."""

from enum import IntEnum, StrEnum

from rules.clock import Tempo
from rules.dice import Roll
from rules.position import BAR, HEAD, HOME, Position, Side

_BLOCK = 6
_THEIR_PATH = (*range(13, 25), *range(1, 13))
"""My numbers for the opponent's points from 1 to 24, in long nardy."""
_TWO_FROM_THE_HEAD = (Roll(3, 3), Roll(4, 4), Roll(6, 6))


class WinKind(IntEnum):
    """The value is the points scored before the cube."""

    SINGLE = 1
    MARS = 2
    KOKS = 3


class Hindrance(StrEnum):
    """A rule that forbids a step to an open point."""

    HEAD = "head"
    BLOCK = "block"
    LARGER_DIE = "larger_die"
    WHOLE_ROLL = "whole_roll"
    """The step would leave a die unplayed that another order plays."""


class Rules:
    """The rules of short nardy. Another variant overrides the ones that differ."""

    has_bar = True
    closed_by = 2
    """How many enemy checkers close a point."""

    def __init__(self, start: Side, tempos: tuple[Tempo, ...] = tuple(Tempo)) -> None:
        self.tempos = tempos
        """The clocks that it is played with, the usual one first."""
        self.start = Position(start, start)
        self.checkers = len(start)

    def opposite(self, point: int) -> int:
        """The opponent's number for my point."""
        return BAR - point

    def borne_off(self, side: Side) -> int:
        return self.checkers - len(side)

    def forbids(self, start: Side, roll: Roll, mine: Side, theirs: Side) -> list[Hindrance]:
        """What is wrong with a step that leaves those sides, in a turn that I began at `start`."""
        return []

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


class LongRules(Rules):
    has_bar = False
    closed_by = 1

    def opposite(self, point: int) -> int:
        return point - 12 if point > 12 else point + 12

    def forbids(self, start: Side, roll: Roll, mine: Side, theirs: Side) -> list[Hindrance]:
        on_head = start.count(HEAD)
        allowed = 2 if on_head == self.checkers and roll in _TWO_FROM_THE_HEAD else 1
        broken = [Hindrance.HEAD] if on_head - mine.count(HEAD) > allowed else []
        return [*broken, Hindrance.BLOCK] if self._shuts_in(mine, theirs) else broken

    def win_kind(self, position: Position) -> WinKind:
        return WinKind.SINGLE if self.borne_off(position.theirs) else WinKind.MARS

    def worst_loss(self, position: Position) -> WinKind:
        return self.win_kind(position.flipped())

    def _shuts_in(self, mine: Side, theirs: Side) -> bool:
        """Whether six of my points in a row lie ahead of every enemy checker."""
        if len(held := set(mine)) < _BLOCK or self.borne_off(theirs):
            return False
        row = 0
        for point in _THEIR_PATH[: theirs[-1] - 1]:
            row = row + 1 if point in held else 0
            if row == _BLOCK:
                return True
        return False


class Variant(StrEnum):
    SPRINT = "sprint"
    SHORT = "short"
    LONG = "long"

    @property
    def rules(self) -> Rules:
        return _RULES[self]


_RULES = {
    Variant.SPRINT: Rules((24, 23, 22), (Tempo.BLITZ,)),
    Variant.SHORT: Rules((24,) * 2 + (13,) * 5 + (8,) * 3 + (6,) * 5),
    Variant.LONG: LongRules((HEAD,) * 15),
}
