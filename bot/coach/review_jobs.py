"""Has the engine review a match a slice at a time, so that moves can go first."""

from bot.coach import own_errors
from bot.coach.reviewed_match import FILE_PREFIX, SentMatch, entries_to_review
from bot.coach.reviews import (
    KEEP,
    ListedPlay,
    Mistake,
    Review,
    ReviewedTurn,
    ReviewQueue,
    Verdict,
    publish,
    turn_id,
)
from bot.engines import engine_task
from bot.history.marks import Marks
from bot.matches import fair_play
from bot.matches.step_codes import encode
from bot.storage import Job, Task, Transaction
from engine.verdicts import ERROR, Assessment
from rules import Call, Seat

_PERSON = "person:"
_SLICE_SECONDS = 0.4
_SLICE_ENTRIES = 40
_LUCKY = 0.3
_WORST_KEPT = 5
"""How many mistakes of each player a review keeps."""


async def start_review(tx: Transaction, player_id: int, match_id: str, total: int) -> None:
    """Begin or go on with a review, in that player's queue."""
    review = await tx.load(Review, match_id) or Review(id=match_id, total=total)
    if review.outdated or (review.finished and review.withheld):
        review = review.anew()
    review.failed = False
    await publish(tx, review)
    await queue_review(tx, player_id, match_id)


async def show_progress(
    tx: Transaction, player_id: int, match_id: str, card: int | None = None
) -> None:
    """Have a started review followed in the player's chat: in that message, or else a new one."""
    if review := await tx.load(Review, match_id):
        if player_id not in review.cards or card:
            review.cards[player_id] = card
        await publish(tx, review)


async def queue_review(tx: Transaction, player_id: int, match_id: str) -> None:
    queue = await tx.load_or_new(ReviewQueue, player_id)
    queue.matches = [*dict.fromkeys([*queue.matches, match_id])]
    tx.save(queue, KEEP)
    Job.REVIEW.post(tx, f"{_PERSON}{player_id}")


async def plan_slice(tx: Transaction, match_id: str) -> Task | None:
    """The next slice of a job. It names a person's queue or, from an old release, a match."""
    if not match_id.startswith(_PERSON):
        return await _plan(tx, match_id, job=match_id)
    queue = await tx.load_or_new(ReviewQueue, int(match_id.removeprefix(_PERSON)))
    for each in queue.matches:
        if task := await _plan(tx, each, job=match_id):
            return task
    tx.delete(queue)
    return None


async def _plan(tx: Transaction, match_id: str, job: str) -> Task | None:
    review = await tx.load(Review, match_id)
    if review is None or review.finished or review.failed:
        return None
    if review.outdated:
        tx.save(review := review.anew(), KEEP)
    start, all_entries = review.done, await entries_to_review(tx, match_id)
    if not (entries := all_entries[start : start + _SLICE_ENTRIES]):
        return None

    async def done(tx: Transaction, assessments: list[Assessment] | None) -> None:
        Job.REVIEW.post(tx, job)
        if (review := await tx.load(Review, match_id)) is None or review.done != start:
            return
        if assessments is None:
            review.failed = True
            await publish(tx, review)
            return
        shown = review.percent
        sent = await tx.load(SentMatch, match_id) if match_id.startswith(FILE_PREFIX) else None
        withheld = await fair_play.withheld_turns(tx, sent.sender, entries) if sent else set()
        for number, (entry, assessment) in enumerate(zip(entries, assessments, strict=False)):
            if number in withheld:
                _leave_out(review)
                continue
            if assessment.decisions:
                turn = ReviewedTurn(id=turn_id(match_id, review.done), verdict=_verdict(assessment))
                tx.save(turn, KEEP)
            _add(review, entry.event.seat, assessment)
        tx.save(review, KEEP)
        if review.finished:
            tx.save(Marks(id=match_id, costs=review.costs), KEEP)
            await own_errors.note_review(tx, review, all_entries)
        if review.percent != shown:
            await publish(tx, review)

    return engine_task(done, "coach:assess_some", entries, _SLICE_SECONDS)


def _verdict(assessment: Assessment) -> Verdict:
    plays = []
    for each in assessment.plays:
        numbers = assessment.plays[0].equity - each.equity, each.win, each.mars, each.lost_mars
        plays.append(ListedPlay(encode(each.play.steps), *(round(n or 0, 4) for n in numbers)))
    return Verdict(plays, assessment.cube)


def _leave_out(review: Review) -> None:
    """Pass over an entry, or a file made for it would give its verdict away in the totals."""
    review.withheld.append(review.done)
    review.chances.append(review.chances[-1] if review.chances else 500)
    review.done += 1


def _add(review: Review, seat: Seat, assessment: Assessment) -> None:
    form, chance = review.forms[seat], round(1000 * assessment.chance)
    form.luck += assessment.luck
    review.chances.append(chance if seat is Seat.WHITE else 1000 - chance)
    if assessment.luck >= _LUCKY:
        review.lucky.append(review.done)
    for decision in assessment.decisions:
        form.decisions += 1
        form.lost += decision.cost
        if isinstance(decision.made, Call):
            form.cube_decisions += 1
            form.cube_lost += decision.cost
    worst = max(assessment.decisions, key=lambda each: each.cost, default=None)
    if worst and (cost := round(worst.cost, 4)) >= ERROR:
        review.costs[review.done] = cost
        review.mistakes.append(Mistake(entry=review.done, seat=seat, decision=worst))
    review.mistakes.sort(key=lambda mistake: -mistake.decision.cost)
    own = [mistake for mistake in review.mistakes if mistake.seat is seat]
    review.mistakes = [each for each in review.mistakes if each not in own[_WORST_KEPT:]]
    review.done += 1
