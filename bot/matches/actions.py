"""What screens and owners do to a match. Seat, decision and legality are checked here.

Each function raises a `rules.Refusal` if it does not apply, and the match stays as it was.
"""

from dataclasses import dataclass
from datetime import datetime
from enum import Enum, auto
from typing import NamedTuple, TypeAlias

from bot.matches import adjournment
from bot.matches.referee import Referee
from bot.matches.refusals import AlreadyWaiting, NoSuchMatch, NotSeated, StaleDecision
from bot.matches.table import AbortReason
from bot.storage import Transaction
from rules import (
    AddPhrase,
    Call,
    Forfeit,
    MatchOver,
    Move,
    NotYourTurn,
    OutOfPlace,
    Phase,
    ResignGame,
    Say,
    Seat,
    Step,
    WinKind,
)


@dataclass(frozen=True)
class Steps:
    """The steps of a play from the start of the turn. Unless `final`, they can still be changed."""

    steps: tuple[Step, ...]
    final: bool = True


@dataclass(frozen=True)
class Resign:
    """Give up the current game for that kind of win. The match is given up by a `Call`."""

    kind: WinKind


@dataclass(frozen=True)
class Phrase:
    """Words to mix into the dice before the first roll."""

    text: str


@dataclass(frozen=True)
class AutoRoll:
    """Whether to throw the dice without offering the cube."""

    on: bool


class Request(Enum):
    CANCEL = auto()
    """Call off a match that has not begun, unless a tournament needs its result."""
    RESUME = auto()
    """Go on with an adjourned match."""


PlayerAction: TypeAlias = Call | Steps | Resign | Phrase | AutoRoll | Request


class SeatAtTable(NamedTuple):
    referee: Referee
    seat: Seat

    def check_decision(self, decision: int) -> None:
        if not self.referee.table.live:
            raise MatchOver
        if decision != self.referee.table.match.decision:
            raise StaleDecision


async def find_seat(tx: Transaction, table_id: str, player_id: int) -> SeatAtTable:
    if (referee := await Referee.at(tx, table_id)) is None:
        raise NoSuchMatch
    if (seat := referee.table.seat_of(player_id)) is None:
        raise NotSeated
    return SeatAtTable(referee, seat)


async def act(
    tx: Transaction,
    table_id: str,
    player_id: int,
    action: PlayerAction,
    *,
    decision: int,
    at: datetime,
) -> None:
    """Apply a player's action, which answers `decision` and reached us at the moment `at`."""
    await act_from(await find_seat(tx, table_id, player_id), action, decision=decision, at=at)


async def act_from(
    seated: SeatAtTable, action: PlayerAction, *, decision: int, at: datetime
) -> None:
    """`act`, for a player whose seat has just been found."""
    referee, seat = seated
    seated.check_decision(decision)
    table = referee.table
    if table.adjournment and action not in (Request.RESUME, Call.RESIGN_MATCH):
        raise OutOfPlace("the match is adjourned")
    match action:
        case Call.READY if table.match.ready[seat]:
            raise AlreadyWaiting
        case Call():
            await referee.apply(Say(seat, action), at)
        case Steps():
            await _move(referee, seat, action, at)
        case Resign(kind):
            await referee.apply(ResignGame(seat, kind), at)
        case Phrase(text):
            await referee.apply(AddPhrase(seat, text), at)
        case AutoRoll(on):
            table.auto_roll = table.auto_roll.set(seat, on)
            referee.save()
            await referee.roll_unasked(at)
        case Request.RESUME:
            await adjournment.resume(referee, seat, at)
        case Request.CANCEL:
            if table.begun or (table.owner and not table.owner.is_arena):
                raise OutOfPlace("this match can only be resigned")
            table.cancelled_by = seat
            await referee.close(AbortReason.CANCELLED)
    referee.note_press(seat, at)


async def mark_shown(tx: Transaction, table_id: str, player_id: int, version: int) -> None:
    """Note that one of the player's screens shows that version. The first to do so starts their
    time, and a report of an older version is ignored."""
    referee, seat = await find_seat(tx, table_id, player_id)
    await referee.mark_shown([seat], version)


async def forfeit(tx: Transaction, table_id: str, *, winner_id: int) -> None:
    """Award the match to one of its players, at any moment before its end."""
    referee, winner = await find_seat(tx, table_id, winner_id)
    if not referee.table.live:
        raise MatchOver
    await referee.apply(Forfeit(loser=winner.other), tx.now)


async def _move(referee: Referee, seat: Seat, chosen: Steps, at: datetime) -> None:
    table, match = referee.table, referee.table.match
    if match.actor is not seat:
        raise NotYourTurn
    if match.phase is not Phase.MOVE:
        raise OutOfPlace("there are no dice to play")
    steps = match.game.legal.with_hits(chosen.steps)
    if chosen.final:
        await referee.apply(Move(seat, steps), at)
    elif steps == table.draft:
        raise OutOfPlace("those steps are already chosen")
    else:
        table.draft = steps
        await referee.show_change(seat)
