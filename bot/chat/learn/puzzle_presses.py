"""What the buttons of puzzles send back."""

from bot.telegram.screens import Press
from rules import Variant


class PuzzlePress(Press, prefix="pz"):
    id: str
    chosen: str = ""


class NextPuzzle(Press, prefix="more"):
    variant: Variant


class DailyPress(Press, prefix="daily"):
    on: bool
