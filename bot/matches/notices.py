"""The occasions on which a match calls for a player's attention."""

from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum


class Notice(StrEnum):
    HURRY = "hurry"
    TURN = "turn"
    RESULT = "result"
    RESUME = "resume"
    REMATCH = "rematch"


@dataclass(frozen=True)
class Alert:
    """A notice that is due to the player on turn in a relaxed match."""

    at: datetime
    notice: Notice
