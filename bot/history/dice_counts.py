"""What a player and their opponents have thrown, over the player's history.

To count a match's throws it must be replayed, so a job does that once and keeps the figures.
"""

from datetime import timedelta
from typing import NamedTuple

from bot.child_process import Pool
from bot.history.archives import Archive, whole_history
from bot.storage import Job, Task, Transaction
from rules import BySeat, Seat
from rules.luck import Throws, count_packed, throws_of

MOST_MATCHES = 500

_REPLAYED_AT_SIGHT = 3
"""Matches that the job has not come to, and that are counted while the reader waits."""
_IN_ONE_JOB = 3
_AFTER_THE_END = timedelta(minutes=10)
_SECONDS = 60


class DiceHistory(NamedTuple):
    matches: int
    own: Throws
    others: Throws


def count_later(tx: Transaction, handle: str) -> None:
    Job.DICE.post(tx, handle, tx.now + _AFTER_THE_END, "NX")


async def dice_history(tx: Transaction, handle: str | None) -> DiceHistory:
    """The totals of the player's latest matches, as far back as all have been counted."""
    own, others, replayed = list[Throws](), list[Throws](), 0
    for archive in await whole_history(tx, handle, MOST_MATCHES):
        replayed += archive.throws is None
        if handle and replayed > _REPLAYED_AT_SIGHT:
            Job.DICE.post(tx, handle)
            break
        throws = BySeat(*archive.throws) if archive.throws else throws_of(await archive.record())
        seat = archive.seat_of(handle) or Seat.WHITE
        own.append(throws[seat])
        others.append(throws[seat.other])
    return DiceHistory(len(own), Throws.total(own), Throws.total(others))


async def plan_count(tx: Transaction, handle: str) -> Task | None:
    waiting = [each for each in await whole_history(tx, handle, MOST_MATCHES) if not each.throws]

    async def run(pool: Pool) -> dict[str, BySeat[Throws]]:
        return {
            each.id: await pool.call(
                count_packed, each.terms, each.dice, each.moves, seconds=_SECONDS
            )
            for each in waiting[:_IN_ONE_JOB]
        }

    async def done(tx: Transaction, counted: dict[str, BySeat[Throws]] | None) -> None:
        for match_id, throws in (counted or {}).items():
            if archive := await tx.load(Archive, match_id):
                tx.save(archive.model_copy(update={"throws": throws.values()}))
        if counted and len(waiting) > len(counted):
            Job.DICE.post(tx, handle)

    return Task(run, done) if waiting else None
