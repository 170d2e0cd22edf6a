"""What reviews leave to each player: their error rates over time, and their blunders as puzzles."""

from hashlib import blake2b

from pydantic import BaseModel

from bot.coach.grades import FEWEST_DECISIONS
from bot.coach.reviewed_match import FILE_PREFIX, SentMatch, entries_to_review
from bot.coach.reviews import Form, Review, ReviewedTurn, Verdict, turn_id
from bot.history.archives import Archive
from bot.history.player_stats import PlayerStats
from bot.storage import Record, Transaction
from engine.verdicts import BLUNDER
from rules import Seat, Variant
from rules.transcript import Entry

_MOST_MATCHES = 200
_MOST_BLUNDERS = 50
_OPENING_TURNS = 8
"""So many turns are never the same in two games."""


class ReviewedResult(BaseModel):
    game: Variant
    at: int
    form: Form
    seat: Seat | None = None
    openings: list[str] = []
    """A mark of how each game began, by which the same match is known in any other file."""
    withheld: list[int] = []
    """The entries that the review left out, whose blunders have yet to be found."""


class ErrorRates(Record):
    kind = "errorrates"

    id: int
    matches: dict[str, ReviewedResult] = {}

    def same_as(self, openings: list[str]) -> list[str]:
        """The ids of the matches that share a game with that one."""
        return [key for key, each in self.matches.items() if {*each.openings} & {*openings}]

    def of(self, game: Variant) -> list[Form]:
        """The graded matches of one game, oldest first."""
        results = sorted(self.matches.values(), key=lambda each: each.at)
        return [r.form for r in results if r.game is game and r.form.decisions >= FEWEST_DECISIONS]


class Blunder(BaseModel):
    """A turn that its maker has yet to solve."""

    match: str
    entry: int
    verdict: Verdict
    turn: Entry | None = None
    """It is kept here since a file is not kept for long. Read it with `entry_of`."""


class Blunders(Record):
    kind = "blunders"

    id: int
    unsolved: list[Blunder] = []
    """The next to be asked comes first."""

    def note_attempt(self, tx: Transaction, blunder: Blunder, *, solved: bool) -> None:
        self.unsolved.remove(blunder)
        self.unsolved += [blunder] * (not solved)
        tx.save(self)


async def entry_of(tx: Transaction, blunder: Blunder) -> Entry | None:
    """The turn that a puzzle asks about. None if it was never stored and its match is gone."""
    if blunder.turn:
        return blunder.turn
    entries = await entries_to_review(tx, blunder.match)
    return entries[blunder.entry] if blunder.entry < len(entries) else None


async def note_review(tx: Transaction, review: Review, entries: list[Entry]) -> None:
    """Enter a finished review for those who played the match, or for whoever claims a side of its
    file. A match counts once for each of them, however often it is reviewed or sent."""
    if archive := await tx.load(Archive, review.id):
        for seat in Seat:
            if stats := await tx.load(PlayerStats, archive.handles[seat]):
                await _enter(tx, stats.player, seat, archive.at, review, entries)
        return
    sent = await tx.load(SentMatch, review.id)
    if sent and sent.claimed and not await was_played_here(tx, sent.sender, entries):
        await _enter(tx, sent.sender, sent.claimed, int(tx.now.timestamp()), review, entries)


async def was_played_here(tx: Transaction, player_id: int, entries: list[Entry]) -> bool:
    """Whether a file holds a match that counts for the player without any file."""
    same = (await tx.load_or_new(ErrorRates, player_id)).same_as(_openings(entries))
    return not all(each.startswith(FILE_PREFIX) for each in same)


async def counted_side(tx: Transaction, player_id: int, match_id: str) -> Seat | None:
    result = (await tx.load_or_new(ErrorRates, player_id)).matches.get(match_id)
    return result.seat if result else None


async def drop_file(tx: Transaction, player_id: int, match_id: str) -> bool:
    """Take a file out of a player's error rates and blunders. False if it was not in them."""
    rates = await tx.load_or_new(ErrorRates, player_id)
    if not (match_id.startswith(FILE_PREFIX) and match_id in rates.matches):
        return False
    del rates.matches[match_id]
    tx.save(rates)
    blunders = await tx.load_or_new(Blunders, player_id)
    blunders.unsolved = [each for each in blunders.unsolved if each.match != match_id]
    tx.save(blunders)
    return True


async def _enter(
    tx: Transaction, player_id: int, seat: Seat, at: int, review: Review, entries: list[Entry]
) -> None:
    openings = _openings(entries)
    for other in (await tx.load_or_new(ErrorRates, player_id)).same_as(openings):
        replaced = other != review.id and await drop_file(tx, player_id, other)
        if replaced and (sent := await tx.load(SentMatch, other)):
            sent.claim(tx, None)
    rates = await tx.load_or_new(ErrorRates, player_id)
    if (before := rates.matches.get(review.id)) and not before.withheld:
        return
    due = {*(before.withheld if before else range(review.total))}
    result = ReviewedResult(
        game=entries[0].before.variant,
        at=before.at if before else at,
        form=review.forms[seat],
        seat=seat,
        openings=openings,
        withheld=[n for n in review.withheld if n in due],
    )
    rates.matches = dict([*rates.matches.items(), (review.id, result)][-_MOST_MATCHES:])
    tx.save(rates)
    own = [n for n, cost in review.costs.items() if cost >= BLUNDER and n in due]
    own = sorted((n for n in own if entries[n].event.seat is seat), key=lambda n: -review.costs[n])
    numbers = {turn_id(review.id, n): n for n in own}
    found = [
        Blunder(match=review.id, entry=(n := numbers[t.id]), verdict=t.verdict, turn=entries[n])
        for t in await tx.load_all(ReviewedTurn, [*numbers])
    ]
    blunders = await tx.load_or_new(Blunders, player_id)
    blunders.unsolved = [*found, *blunders.unsolved][:_MOST_BLUNDERS]
    tx.save(blunders)


def _openings(entries: list[Entry]) -> list[str]:
    """They depend on no name, seat or notation. A match too short for any has one of it all."""
    turns = [(sorted(each.before.roll or ()), *each.after.position) for each in entries]
    openings = [
        turns[n : n + _OPENING_TURNS]
        for n in range(max(len(entries) - _OPENING_TURNS + 1, 1))
        if n == 0 or entries[n].before.position != entries[n - 1].after.position
    ]
    return [blake2b(repr(each).encode(), digest_size=6).hexdigest() for each in openings]
