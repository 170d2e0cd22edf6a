"""The stored review of a match: each player's totals, and the verdict on each turn."""

from datetime import timedelta
from typing import NamedTuple

from pydantic import BaseModel, Field

from bot.matches.step_codes import decode
from bot.storage import Record, Transaction
from engine.verdicts import CubeVerdict, Decision
from rules import BySeat, LegalPlays, Play, Seat, Situation
from rules.transcript import Entry, MatchRecord

KEEP = timedelta(days=30)

_PROGRESS_STEP = 10


class Form(BaseModel):
    decisions: int = 0
    lost: float = 0
    luck: float = 0
    cube_decisions: int = 0
    """Like the field below, a part of the total above."""
    cube_lost: float = 0

    @property
    def error_rate(self) -> float:
        """Thousandths of equity lost for each decision."""
        return 1000 * self.lost / max(self.decisions, 1)

    @property
    def with_checkers(self) -> "Form":
        return Form(decisions=self.decisions - self.cube_decisions, lost=self.lost - self.cube_lost)

    @property
    def with_cube(self) -> "Form":
        return Form(decisions=self.cube_decisions, lost=self.cube_lost)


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
    chances: list[int] = []
    """White's chance after each entry, in thousandths."""
    costs: dict[int, float] = {}
    """What the worse decision of an entry cost, where that is an error."""
    lucky: list[int] = []
    """The entries with a lucky roll."""
    withheld: list[int] = []
    """A file's entries that count for nothing, being too like a match that its sender was in."""

    @property
    def outdated(self) -> bool:
        """True if an older release made it without the verdict on each turn. It is made again."""
        return len(self.chances) != self.done

    def anew(self) -> "Review":
        return Review(id=self.id, total=self.total, cards=self.cards)

    @property
    def finished(self) -> bool:
        return self.done >= self.total

    @property
    def percent(self) -> int:
        return 100 * self.done // max(self.total, 1) // _PROGRESS_STEP * _PROGRESS_STEP


class ListedPlay(NamedTuple):
    steps: str
    """As a button writes them."""
    cost: float
    win: float
    mars: float
    lost_mars: float


class Verdict(NamedTuple):
    plays: list[ListedPlay]
    """The best few and the one made, best first. Empty where no play was chosen."""
    cube: CubeVerdict | None


class ReviewedTurn(Record):
    """The verdict on an entry that held a decision."""

    kind = "reviewed"

    id: str
    verdict: Verdict


def turn_id(match_id: str, entry: int) -> str:
    return f"{match_id}:{entry}"


def entries_of(record: MatchRecord) -> list[Entry]:
    return [entry for game in record.games for entry in game.entries]


class ReviewQueue(Record):
    """The reviews that one person is waiting for. They are one job, so people take turns."""

    kind = "reviewing"

    id: int
    matches: list[str] = []


def plays_of(situation: Situation, listed: list[ListedPlay]) -> list[Play]:
    if situation.roll is None:
        return []
    legal = LegalPlays(situation.variant, situation.position, situation.roll)
    return [legal.whole(decode(legal, each.steps)) for each in listed]


class ReviewChanged(NamedTuple):
    review: Review


async def publish(tx: Transaction, review: Review) -> None:
    tx.save(review, KEEP)
    await tx.emit(ReviewChanged(review))
