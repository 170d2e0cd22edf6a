"""Everything that one picture of the board shows."""

from dataclasses import dataclass
from enum import StrEnum

from rules.cube import Cube
from rules.dice import Roll
from rules.position import Position, Step
from rules.seats import BySeat, Seat
from rules.variants import Variant


class Theme(StrEnum):
    WOOD = "wood"
    CONTRAST = "contrast"


@dataclass(frozen=True)
class Plate:
    """A player's name and score."""

    name: str
    score: int
    fallback_name: str = ""
    """Shown when the font can draw nothing of the name."""


@dataclass(frozen=True)
class LastPlay:
    """A play already applied to the position. A roll without steps could not be played."""

    seat: Seat
    steps: tuple[Step, ...]
    """In that seat's own numbering."""
    roll: Roll | None = None


@dataclass(frozen=True)
class Labels:
    """The picture's words, already in the reader's language."""

    pips: str
    match: str
    crawford: str = ""


@dataclass(frozen=True)
class Scene:
    variant: Variant
    position: Position
    """`mine` belongs to `near`."""
    near: Seat
    """Who sits at the bottom."""
    plates: BySeat[Plate]
    labels: Labels
    turn: Seat | None = None
    """Who must act."""
    roll: Roll | None = None
    """The dice to be played by `turn`."""
    used: tuple[int, ...] = ()
    """The dice of `roll` that are already spent."""
    cube: Cube | None = None
    offered: bool = False
    """A double awaits the answer of `turn`."""
    last: LastPlay | None = None
    numbering: Seat | None = None
    """Whose point numbers are printed, if not those of `near`."""
    banner: str = ""
    """A short line across the middle of the board."""
    theme: Theme = Theme.WOOD
    home_left: bool = False
    movable: tuple[int, ...] = ()
    """The points, as `turn` numbers them, whose top checkers are marked as able to move."""
