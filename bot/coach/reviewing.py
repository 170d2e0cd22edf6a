"""What a reader may do with a match's review: start it, and look at each turn's verdict."""

from dataclasses import dataclass

from bot.coach.review_jobs import start_review
from bot.coach.reviewed_match import ReviewedMatch
from bot.coach.reviews import ListedPlay, Review, ReviewedTurn, ReviewQueue, plays_of, turn_id
from bot.engines import require_engine
from bot.matches import fair_play
from bot.users import Caller
from engine.verdicts import CubeVerdict
from rules import Call, Play, Played
from rules.transcript import Entry


@dataclass(frozen=True)
class JudgedTurn:
    entry: Entry
    listed: list[ListedPlay]
    """Best first, with the one made before any that it ties with. Empty if none was chosen."""
    plays: list[Play]
    """The same plays, with their results."""
    made: int
    """The place of the one made."""
    cube: CubeVerdict | None
    withheld: bool
    """It is too like a position that the reader is still playing, and so has no verdict."""

    @property
    def call(self) -> Call:
        """What was done about the cube."""
        return call_of(self.entry)


def call_of(entry: Entry) -> Call:
    return Call.ROLL if isinstance(entry.event, Played) else entry.event.call


async def finished_review(caller: Caller, match: ReviewedMatch) -> Review | None:
    """The review, unless it has yet to be made, or made again for turns that it left out.

    It is refused to a caller who may have no analysis just now.
    """
    await fair_play.require_allowed(caller)
    if not (entries := match.entries):
        raise caller.tr.refusal("Nobody moved in that match, so there is nothing to review.")
    review = await caller.tx.load(Review, match.id)
    if not (review and review.finished) or review.outdated:
        return None
    left_out = [entries[number] for number in review.withheld]
    still = await fair_play.withheld_turns(caller.tx, caller.player.id, left_out)
    return review if len(still) == len(left_out) else None


async def ensure_review(caller: Caller, match: ReviewedMatch) -> Review | None:
    """The finished review. If there is none, it is started."""
    if (review := await finished_review(caller, match)) is None:
        require_engine(caller.tr, match.variant)
        await start_review(caller.tx, caller.player.id, match.id, len(match.entries))
    return review


async def review_under_way(caller: Caller, match: ReviewedMatch) -> Review | None:
    """The review that is being made for the caller, or that has failed."""
    review = await caller.tx.load(Review, match.id)
    queue = await caller.tx.load_or_new(ReviewQueue, caller.player.id)
    making = review and not review.finished and (review.failed or match.id in queue.matches)
    return review if making else None


async def judged_turn(caller: Caller, match: ReviewedMatch, number: int) -> JudgedTurn:
    """One turn of a review that `finished_review` has given."""
    tx, entry = caller.tx, match.entries[number]
    withheld = bool(await fair_play.withheld_turns(tx, caller.player.id, [entry]))
    turn = None if withheld else await tx.load(ReviewedTurn, turn_id(match.id, number))
    listed, cube = turn.verdict if turn else ([], None)
    result, plays = entry.after.position.flipped(), plays_of(entry.before, listed)
    made = next((n for n, play in enumerate(plays) if play.result == result), 0)
    if listed and listed[made].cost == 0:
        order = sorted(range(len(listed)), key=lambda n: n != made)
        listed, plays, made = [listed[n] for n in order], [plays[n] for n in order], 0
    return JudgedTurn(entry, listed, plays, made, cube, withheld)
