"""What a screen may know of a match. There is no field for the dice seed."""

from dataclasses import dataclass

from bot.history.results import RatingChange
from bot.matches.table import AbortReason, Table
from bot.storage.store import Transaction
from rules import BySeat, Clock, Event, Game, MatchResult, Phase, Seat, Situation, Step, Terms


@dataclass(frozen=True)
class MatchView:
    id: str
    decision: int
    """Names the question being asked. An action must quote it."""
    version: int
    """Names what is to be shown. A screen quotes it to `mark_shown`."""
    names: BySeat[str]
    terms: Terms
    rated: bool
    phase: Phase
    actor: Seat | None
    ready: BySeat[bool]
    score: BySeat[int]
    game: Game
    situation: Situation
    clock: Clock
    draft: tuple[Step, ...]
    """The steps chosen so far, which only the player on turn sees."""
    story: tuple[Event, ...]
    phrases: BySeat[str]
    adjourned: bool
    result: MatchResult | None
    closure: AbortReason | None
    ratings: BySeat[RatingChange] | None


def view_of(table: Table, reader: Seat | None = None) -> MatchView:
    """The match as that player sees it or, with no reader, as anyone does."""
    match = table.match
    return MatchView(
        id=table.id,
        decision=match.decision,
        version=table.cue,
        names=BySeat(table.sitters.white.name, table.sitters.black.name),
        terms=match.terms,
        rated=table.rated,
        phase=match.phase,
        actor=match.actor,
        ready=match.ready,
        score=match.score,
        game=match.game,
        situation=match.situation,
        clock=match.clock,
        draft=table.draft if reader and reader is match.actor else (),
        story=table.story,
        phrases=match.dice.phrases,
        adjourned=table.adjournment is not None,
        result=match.result,
        closure=table.closure,
        ratings=table.ratings,
    )


async def load_view(
    tx: Transaction, table_id: str, player_id: int | None = None
) -> MatchView | None:
    table = await tx.load(Table, table_id)
    return view_of(table, table.seat_of(player_id) if player_id else None) if table else None
