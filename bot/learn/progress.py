"""How far a player has got with lessons and puzzles."""

from datetime import date, timedelta

from bot.learn.lessons import course
from bot.storage import Record, Transaction
from rules import Variant


class Solver(Record):
    kind = "solver"

    id: int
    seen: dict[Variant, int] = {}
    """How many extra puzzles of each game the player has had."""
    awaited: str = ""
    """The id of the extra puzzle that the player last asked for."""
    tried_on: date | None = None
    solved_on: date | None = None
    streak: int = 0
    best_streak: int = 0

    def note_daily(self, day: date, solved: bool) -> None:
        """Count a day's puzzle towards the streak. Only the first try counts."""
        if self.tried_on == day:
            return
        unbroken = self.solved_on == day - timedelta(days=1)
        self.tried_on, self.streak = day, self.streak * unbroken + 1 if solved else 0
        self.solved_on = day if solved else None
        self.best_streak = max(self.best_streak, self.streak)


class Progress(Record):
    kind = "progress"

    id: int
    passed: dict[Variant, list[str]] = {}

    def next_lesson(self, variant: Variant) -> str:
        """The first step that is not passed. A finished course begins again."""
        names, passed = [*course(variant)], self.passed.get(variant, [])
        return next((each for each in names if each not in passed), names[0])

    def note_passed(self, tx: Transaction, variant: Variant, name: str) -> None:
        if name not in (passed := self.passed.setdefault(variant, [])):
            passed.append(name)
            tx.save(self)
