"""What a screen may know of a match. There is no field for the dice seed."""

from collections.abc import Collection
from dataclasses import dataclass, replace
from datetime import datetime, timedelta

from bot.history.results import RatingChange
from bot.locales import Translator
from bot.matches.deadlines import ready_wait
from bot.matches.table import AbortReason, Adjournment, Computer, Owner, Remark, SeatedPlayer, Table
from bot.users.names import colour_name
from rules import BySeat, Clock, Event, Game, MatchResult, Phase, Seat, Situation, Step, Terms


@dataclass(slots=True)
class MatchView:
    """A match as one reader may know it. `Table` and `rules.Match` explain the fields."""

    id: str
    decision: int
    """Names the question being asked. An action must quote it."""
    version: int
    """Names what is to be shown. A screen quotes it to `mark_shown`."""
    unshown: bool
    """Some time waits to run until the reader has been shown this version."""
    players: BySeat[SeatedPlayer]
    people: list[Seat]
    terms: Terms
    rated: bool
    owner: Owner | None
    listed: bool
    both_moved: bool
    computer: Computer | None
    live: bool
    phase: Phase
    actor: Seat | None
    awaited: Seat | None
    ready: BySeat[bool]
    ready_wait: timedelta
    score: BySeat[int]
    game: Game
    situation: Situation
    clock: Clock
    draft: tuple[Step, ...]
    """The steps chosen so far, which only the player on turn sees."""
    rolled: int
    """How many rolls there have been."""
    unthrown: bool
    last_events: tuple[Event, ...]
    events: int
    phrases: BySeat[str]
    reseeded: bool
    """The dice have got a new seed within the last roll or two."""
    restored: bool
    auto_roll: BySeat[bool]
    remark: Remark | None
    adjournment: Adjournment | None
    result: MatchResult | None
    abort_reason: AbortReason | None
    ratings: BySeat[RatingChange] | None
    rematch: Seat | None
    rematch_until: datetime | None
    rematched: bool
    next_table: str | None

    @property
    def names(self) -> BySeat[str]:
        return BySeat(self.players.white.name, self.players.black.name)

    @property
    def begun(self) -> bool:
        return self.game.number > 0

    @property
    def archived(self) -> bool:
        """Whether it has gone into the history. One from a set position never does."""
        return self.result is not None and self.terms.start is None

    @property
    def in_arena(self) -> bool:
        return self.owner is not None and self.owner.is_arena

    @property
    def timed(self) -> bool:
        return self.terms.control.timed


def view_of(table: Table, reader: Seat | None = None) -> MatchView:
    """The match as that player sees it or, with no reader, as anyone does."""
    match, dice = table.match, table.match.dice
    return MatchView(
        id=table.id,
        version=table.version,
        players=table.players,
        people=table.people,
        rated=table.rated,
        owner=table.owner,
        listed=table.listed,
        both_moved=table.both_moved,
        computer=table.computer,
        live=table.live,
        awaited=table.awaited,
        unthrown=table.unthrown and table.awaited is not None,
        last_events=table.last_events,
        events=table.events,
        restored=table.restored,
        auto_roll=table.auto_roll,
        remark=table.remark,
        adjournment=table.adjournment,
        abort_reason=table.abort_reason,
        ratings=table.ratings,
        rematch=table.rematch,
        rematch_until=table.rematch_until,
        rematched=table.rematched,
        next_table=table.next_table,
        decision=match.decision,
        terms=match.terms,
        phase=match.phase,
        actor=match.actor,
        ready=match.ready,
        score=match.score,
        game=match.game,
        situation=match.situation,
        clock=match.clock,
        result=match.result,
        unshown=reader is not None and table.is_waiting_to_show(reader),
        ready_wait=ready_wait(table),
        draft=table.draft if reader and reader is match.actor else (),
        rolled=dice.rolled,
        phrases=dice.phrases,
        reseeded=any(dice.rolled <= seed.first_roll + 1 for seed in dice.later_seeds),
    )


def public_view(table: Table, hidden: Collection[int], tr: Translator) -> MatchView:
    """The match for a watcher, with the players who hide called by their colours."""
    for_watchers = (
        SeatedPlayer(0, colour_name(tr, seat)) if each.id in hidden else each
        for seat, each in zip(Seat, table.players.values(), strict=True)
    )
    return replace(view_of(table), players=BySeat(*for_watchers))
