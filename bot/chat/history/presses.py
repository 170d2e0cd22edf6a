"""What the buttons of match history send back."""

from enum import StrEnum

from bot.telegram.screens import Press
from rules import Variant


class HistoryPage(Press, prefix="hist"):
    number: int


class RivalsPage(Press, prefix="rivals"):
    number: int


class TopPress(Press, prefix="top"):
    variant: Variant


class MatchAction(StrEnum):
    CARD = "card"
    REPLAY = "replay"
    FILE = "file"
    DICE = "dice"


class MatchPress(Press, prefix="m"):
    action: MatchAction
    id: str


class ReviewPress(Press, prefix="rv"):
    """Opens a review's summary or, with a number, one of its worst decisions."""

    id: str
    number: int | None = None
    best: bool = False


class ReplayPress(Press, prefix="rp"):
    id: str
    game: int
    step: int


class TurnPress(Press, prefix="rt"):
    """Opens a reviewed turn, counted from 0 through all games."""

    id: str
    turn: int
    shown: int | None = None
    """Which of the listed plays is on the board. None for the one that was made."""
    place: int | None = None
    """Its place among the worst decisions, when those are being gone through."""
