"""What reviews leave to each player: their error rates over time, and their blunders as puzzles."""

from pydantic import BaseModel

from bot.coach.grades import FEWEST_DECISIONS
from bot.coach.reviews import Form, Review, ReviewedTurn, Verdict, turn_id
from bot.history.archives import Archive
from bot.history.player_stats import PlayerStats
from bot.storage import Record, Transaction
from engine.verdicts import BLUNDER
from rules import Seat, Variant
from rules.transcript import Entry

_MOST_MATCHES = 200
_MOST_BLUNDERS = 50


class ReviewedResult(BaseModel):
    game: Variant
    at: int
    form: Form


class ErrorRates(Record):
    kind = "errorrates"

    id: int
    matches: dict[str, ReviewedResult] = {}

    def of(self, game: Variant) -> list[Form]:
        """The graded matches of one game, oldest first."""
        results = sorted(self.matches.values(), key=lambda each: each.at)
        return [r.form for r in results if r.game is game and r.form.decisions >= FEWEST_DECISIONS]


class Blunder(BaseModel):
    """A turn that its maker has yet to solve."""

    match: str
    entry: int
    verdict: Verdict


class Blunders(Record):
    kind = "blunders"

    id: int
    unsolved: list[Blunder] = []
    """The next to be asked comes first."""

    def note_attempt(self, tx: Transaction, blunder: Blunder, *, solved: bool) -> None:
        self.unsolved.remove(blunder)
        self.unsolved += [blunder] * (not solved)
        tx.save(self)


async def note_review(tx: Transaction, review: Review, entries: list[Entry]) -> None:
    """Enter a finished review for the people who played the match, once."""
    if (archive := await tx.load(Archive, review.id)) is None:
        return
    for seat in Seat:
        if (stats := await tx.load(PlayerStats, archive.handles[seat])) is None:
            continue
        rates = await tx.load_or_new(ErrorRates, stats.player)
        if review.id in rates.matches:
            continue
        result = ReviewedResult(game=archive.game, at=archive.at, form=review.forms[seat])
        rates.matches = dict([*rates.matches.items(), (review.id, result)][-_MOST_MATCHES:])
        tx.save(rates)
        own = [n for n, cost in review.costs.items() if cost >= BLUNDER]
        own = sorted(
            (n for n in own if entries[n].event.seat is seat), key=lambda n: -review.costs[n]
        )
        turns = await tx.load_all(ReviewedTurn, [turn_id(review.id, n) for n in own])
        blunders = await tx.load_or_new(Blunders, stats.player)
        found = (
            Blunder(match=review.id, entry=n, verdict=turn.verdict)
            for n, turn in zip(own, turns, strict=True)
        )
        blunders.unsolved = [*found, *blunders.unsolved][:_MOST_BLUNDERS]
        tx.save(blunders)
