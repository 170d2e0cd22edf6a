"""Has the engine review a match a slice at a time, so that moves can go first."""

from bot.computer.review_delivery import publish
from bot.computer.reviews import KEEP, Mistake, Review, ReviewQueue, entries_of
from bot.engine_jobs.jobs import EngineTask, Job
from bot.history.archives import Archive
from bot.storage.store import Transaction
from engine.verdicts import Assessment
from engine.worker import Request
from rules import Seat

_PERSON = "person:"
_SLICE_SECONDS = 0.4
_SLICE_ENTRIES = 40
_LEAST_MISTAKE = 0.02
_WORST_KEPT = 5
"""How many mistakes of each player a review keeps."""


async def queue_review(tx: Transaction, player_id: int, match_id: str) -> None:
    queue = await tx.load_or_new(ReviewQueue, player_id)
    queue.matches = [*dict.fromkeys([*queue.matches, match_id])]
    tx.save(queue, KEEP)
    Job.REVIEW.post(tx, f"{_PERSON}{player_id}")


async def plan_slice(tx: Transaction, match_id: str) -> EngineTask | None:
    """The next slice of a job. It names a person's queue or, from an old release, a match."""
    if not match_id.startswith(_PERSON):
        return await _plan(tx, match_id, job=match_id)
    queue = await tx.load_or_new(ReviewQueue, int(match_id.removeprefix(_PERSON)))
    for each in queue.matches:
        if task := await _plan(tx, each, job=match_id):
            return task
    tx.delete(queue)
    return None


async def _plan(tx: Transaction, match_id: str, job: str) -> EngineTask | None:
    review, archive = await tx.load(Review, match_id), await tx.load(Archive, match_id)
    if not (review and archive) or review.finished or review.failed:
        return None
    start = review.done
    entries = entries_of(await archive.record())[start : start + _SLICE_ENTRIES]

    async def done(tx: Transaction, assessments: list[Assessment]) -> None:
        Job.REVIEW.post(tx, job)
        if (review := await tx.load(Review, match_id)) is None or review.done != start:
            return
        shown = review.percent
        for entry, assessment in zip(entries, assessments, strict=False):
            _add(review, entry.event.seat, assessment)
        tx.save(review, KEEP)
        if review.percent != shown:
            publish(tx, review)

    async def failed(tx: Transaction) -> None:
        Job.REVIEW.post(tx, job)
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
