"""Where the checkers stand."""

from dataclasses import dataclass
from typing import NamedTuple, TypeAlias

OFF = 0
HOME = 6
"""The highest point of a player's home."""
HEAD = 24
"""Where every checker starts in long nardy."""
BAR = 25

Side: TypeAlias = tuple[int, ...]
"""One point per checker still in play, in its owner's numbering, rearmost first."""


class Position(NamedTuple):
    """Both sides, as the player to move sees them."""

    mine: Side
    theirs: Side

    def flipped(self) -> "Position":
        return Position(self.theirs, self.mine)


@dataclass(frozen=True)
class Step:
    """One checker moved by one die, in the mover's numbering."""

    source: int
    die: int
    hit: bool = False

    @property
    def target(self) -> int:
        return max(self.source - self.die, OFF)


def pips(side: Side) -> int:
    """How far the side still has to travel."""
    return sum(side)


def moved(side: Side, source: int, target: int) -> Side:
    checkers = list(side)
    checkers.remove(source)
    if target != OFF:
        checkers.append(target)
        checkers.sort(reverse=True)
    return tuple(checkers)
