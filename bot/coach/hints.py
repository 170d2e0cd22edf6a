"""A hint and a second try, in a match against the computer."""

import asyncio
from datetime import datetime

from bot.engines import engine_task
from bot.matches import actions, fair_play
from bot.matches.action_log import cut_log, read_log
from bot.matches.referee import EVENTS_KEPT, Referee
from bot.matches.refusals import NoSuchMatch, NotSeated
from bot.matches.table import Computer, Table
from bot.storage import Job, Task, Transaction
from bot.users import Caller
from engine.verdicts import Advice, Level
from rules import Action, Event, Match, Move, NotYourTurn, Opened, Phase, Refusal, Seat


async def ask_hint(caller: Caller, table_id: str, decision: int) -> bool:
    """Set the engine thinking. False if it has been asked already, or has nothing to say."""
    referee, computer = await _own_turn(caller, table_id, decision)
    table = referee.table
    if computer.hint_asked or table.match.phase is Phase.RESIGNATION:
        return False
    await fair_play.require_allowed(caller, table.match.situation)
    computer.hint_asked, computer.failures = True, 0
    # The clock starts again with the board that shows the hint.
    await referee.pause_until_shown(caller.at)
    Job.HINT.post(caller.tx, table.id, await referee.engine_turn(Level.MASTER))
    return True


async def plan_hint(tx: Transaction, table_id: str) -> Task | None:
    if (table := await tx.load(Table, table_id)) is None or not _wants_hint(table):
        return None
    asked = table.match.game

    async def done(tx: Transaction, advice: Advice | None) -> None:
        referee = await Referee.at(tx, table_id)
        if not (referee and _wants_hint(referee.table) and (computer := referee.table.computer)):
            return
        if referee.table.match.game != asked:
            Job.HINT.post(tx, table_id)
            return
        computer.hint, computer.hint_asked, computer.failures = advice, bool(advice), not advice
        await referee.show_change()

    return engine_task(done, "coach:advise", table.match.situation)


async def take_back(caller: Caller, table_id: str, decision: int) -> Table:
    """Rewind the game to the player's last choice of a play. The dice to come stay the same."""
    referee, computer = await _own_turn(caller, table_id, decision)
    table, log = referee.table, await read_log(caller.tx, referee.table)
    moves = ((n, action) for n, (action, _) in enumerate(log) if isinstance(action, Move))
    own = [n for n, move in moves if move.seat is Seat.WHITE]
    match, events = await asyncio.to_thread(_replay, table.match, log[: own[-1] if own else 0])
    if match.game.number != table.match.game.number:
        raise caller.tr.refusal("There is no move of yours to take back in this game.")
    cut_log(caller.tx, table, own[-1])
    table.match, table.last_events, table.draft = match, events, ()
    table.computer, table.unthrown = Computer(level=computer.level), False
    await referee.restart_turn()
    return table


def _replay(now: Match, log: list[tuple[Action, datetime]]) -> tuple[Match, tuple[Event, ...]]:
    match, events = now.at_start(), tuple[Event, ...]()
    for action, at in log:
        match = match.apply(action, at)
        opened = match.events and isinstance(match.events[0], Opened)
        events = match.events if opened else events + match.events
    return match, events[-EVENTS_KEPT:]


def _wants_hint(table: Table) -> bool:
    computer = table.computer
    return table.live and computer is not None and computer.hint_asked and not computer.hint


async def _own_turn(caller: Caller, table_id: str, decision: int) -> tuple[Referee, Computer]:
    """The match against the computer in which that decision is the player's present one."""
    not_yours = caller.tr.refusal("That is only for your own matches against the computer.")
    try:
        referee, seat = seated = await actions.find_seat(caller.tx, table_id, caller.player.id)
        if (computer := referee.table.computer) is None:
            raise not_yours
        seated.check_decision(decision)
        if referee.table.awaited is not seat:
            raise NotYourTurn
    except (NoSuchMatch, NotSeated):
        raise not_yours from None
    except Refusal:
        raise caller.tr.refusal("The game has moved on since that button.") from None
    return referee, computer
