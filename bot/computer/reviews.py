"""The review of a finished match, made a little at a time so that moves can go first."""

from datetime import timedelta

from pydantic import BaseModel, Field

from bot.engine_jobs.jobs import EngineTask, Job
from bot.history.archives import Archive
from bot.storage.places import Place
from bot.storage.records import Record
from bot.storage.store import Transaction
from bot.telegram.outbox_items import OutboxEntry
from engine.verdicts import Assessment, Decision
from engine.worker import Request
from rules import BySeat, Seat
from rules.transcript import Entry, MatchRecord

KEEP = timedelta(days=30)

_SLICE_SECONDS = 0.4
_SLICE_ENTRIES = 40
_WORST_KEPT = 5
"""Of each side."""
_LEAST_MISTAKE = 0.02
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
    """Costliest first."""
    cards: dict[int, int | None] = {}
    """The message that shows the progress, by player."""

    @property
    def finished(self) -> bool:
        return self.done >= self.total

    @property
    def percent(self) -> int:
        return 100 * self.done // max(self.total, 1) // _PROGRESS_STEP * _PROGRESS_STEP


class StaleReview(OutboxEntry):
    kind = "review"

    match: str

    @property
    def subject(self) -> str:
        return self.match


def entries_of(record: MatchRecord) -> list[Entry]:
    return [entry for game in record.games for entry in game.entries]


def publish(tx: Transaction, review: Review) -> None:
    tx.save(review, KEEP)
    for player_id in review.cards:
        StaleReview(place=Place(player_id), match=review.id).post(tx)


async def plan_slice(tx: Transaction, match_id: str) -> EngineTask | None:
    review, archive = await tx.load(Review, match_id), await tx.load(Archive, match_id)
    if not (review and archive) or review.finished or review.failed:
        return None
    start = review.done
    entries = entries_of(await archive.record())[start : start + _SLICE_ENTRIES]

    async def done(tx: Transaction, assessments: list[Assessment]) -> None:
        Job.REVIEW.post(tx, match_id)
        if (review := await tx.load(Review, match_id)) is None or review.done != start:
            return
        shown = review.percent
        for entry, assessment in zip(entries, assessments, strict=False):
            _add(review, entry.event.seat, assessment)
        tx.save(review, KEEP)
        if review.percent != shown:
            publish(tx, review)

    async def failed(tx: Transaction) -> None:
        if review := await tx.load(Review, match_id):
            review.failed = True
            publish(tx, review)

    return EngineTask(Request("coach.assess_some", (entries, _SLICE_SECONDS)), done, failed)


def _add(review: Review, seat: Seat, assessment: Assessment) -> None:
    form = review.forms[seat]
    form.luck += assessment.luck
    for decision in assessment.decisions:
        form.decisions += 1
        form.lost += decision.cost
        if decision.cost >= _LEAST_MISTAKE:
            review.mistakes.append(Mistake(entry=review.done, seat=seat, decision=decision))
    review.mistakes.sort(key=lambda mistake: -mistake.decision.cost)
    own = [mistake for mistake in review.mistakes if mistake.seat is seat]
    review.mistakes = [each for each in review.mistakes if each not in own[_WORST_KEPT:]]
    review.done += 1
