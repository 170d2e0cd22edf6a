"""What an engine answers. Nothing here needs numpy, so the bot's own process does without it."""

from dataclasses import dataclass
from enum import IntEnum

from rules import Call, Play, Step
from rules.differences import Difference

ERROR, BLUNDER = 0.02, 0.08
"""The least loss of equity that goes by each name."""


class Level(IntEnum):
    BEGINNER = 1
    AMATEUR = 2
    EXPERT = 3
    MASTER = 4


@dataclass(frozen=True)
class Ranked:
    play: Play
    equity: float
    win: float
    """The mover's chance of winning the game."""
    mars: float | None = None
    """The mover's chance of winning a mars or a koks. An older stored puzzle has none."""
    lost_mars: float | None = None


@dataclass(frozen=True)
class CubeVerdict:
    """Equities of the player on turn, for whom a pass is worth 1."""

    no_double: float
    take: float
    win: float

    @property
    def action(self) -> Call:
        """Of two equal choices this is to wait, unless a double would end the game."""
        margin = -1e-6 if self.answer is Call.PASS else 1e-6
        return Call.DOUBLE if min(self.take, 1) > self.no_double + margin else Call.ROLL

    @property
    def answer(self) -> Call:
        return Call.TAKE if self.take <= 1 else Call.PASS

    @property
    def worth_a_thought(self) -> bool:
        """Whether doubling is anywhere near right."""
        return self.take > self.no_double - 0.25

    def cost(self, call: Call) -> float:
        """What the call gives up against the best one, for whoever makes it."""
        doubled = min(self.take, 1)
        return {
            Call.ROLL: max(doubled - self.no_double, 0),
            Call.DOUBLE: max(self.no_double - doubled, 0),
            Call.TAKE: self.take - doubled,
            Call.PASS: 1 - doubled,
        }[call]


@dataclass(frozen=True)
class Advice:
    plays: tuple[Ranked, ...] = ()
    """The best few, if the dice have been rolled."""
    cube: CubeVerdict | None = None
    differences: tuple[Difference, ...] = ()
    """How the best play differs from the second."""


@dataclass(frozen=True)
class Decision:
    """A choice that was not forced. Each side is a play's steps or a call."""

    made: tuple[Step, ...] | Call
    best: tuple[Step, ...] | Call
    cost: float


@dataclass(frozen=True)
class Assessment:
    """The engine's judgement of one entry of a game's record."""

    decisions: tuple[Decision, ...]
    luck: float
    chance: float = 0.5
    """After the entry, its maker's chance of winning the match or, outside one, the game."""
    plays: tuple[Ranked, ...] = ()
    """The best few, any others that are no error, and the one made."""
    cube: CubeVerdict | None = None
    """The verdict behind a decision about the cube."""
