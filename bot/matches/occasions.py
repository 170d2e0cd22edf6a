"""The occasions on which a match calls for a player's attention."""

from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum


class Occasion(StrEnum):
    HURRY = "hurry"
    TURN = "turn"
    RESULT = "result"
    RESUME = "resume"
    REMATCH = "rematch"
    READY = "ready"
    """A relaxed match is still waiting for the player's Ready."""
    START = "start"
    """A clock is about to run, and the player has been waiting for a while."""


@dataclass(frozen=True)
class Alert:
    """A notice that is due to whoever a relaxed match is waiting for."""

    at: datetime
    notice: Occasion
