"""The stored review of a finished match: each player's totals and worst mistakes."""

from datetime import timedelta

from pydantic import BaseModel, Field

from bot.storage.records import Record
from engine.verdicts import Decision
from rules import BySeat, Seat
from rules.transcript import Entry, MatchRecord

KEEP = timedelta(days=30)

_PROGRESS_STEP = 10


class Form(BaseModel):
    decisions: int = 0
    lost: float = 0
    luck: float = 0

    @property
    def error_rate(self) -> float:
        """Thousandths of equity lost for each decision."""
        return 1000 * self.lost / max(self.decisions, 1)


class Mistake(BaseModel):
    entry: int
    seat: Seat
    decision: Decision


class Review(Record):
    kind = "review"

    id: str
    total: int
    done: int = 0
    failed: bool = False
    forms: BySeat[Form] = Field(default_factory=lambda: BySeat(Form(), Form()))
    mistakes: list[Mistake] = []
    """The worst decisions, costliest first."""
    cards: dict[int, int | None] = {}
    """The id of the message that shows the progress, by player."""

    @property
    def finished(self) -> bool:
        return self.done >= self.total

    @property
    def percent(self) -> int:
        return 100 * self.done // max(self.total, 1) // _PROGRESS_STEP * _PROGRESS_STEP


def entries_of(record: MatchRecord) -> list[Entry]:
    return [entry for game in record.games for entry in game.entries]


class ReviewQueue(Record):
    """The reviews that one person is waiting for. They are one job, so people take turns."""

    kind = "reviewing"

    id: int
    matches: list[str] = []
