"""A hint and a second try, in a match against the computer."""

import asyncio
from datetime import datetime

from bot.chat.visit import Declined, Visit
from bot.engine_jobs.jobs import EngineTask, Job
from bot.matches import actions, fair_play
from bot.matches.action_log import cut_log, read_log
from bot.matches.board_message import Panel
from bot.matches.referee import STORY_LENGTH, Referee
from bot.matches.refusals import NoSuchMatch, NotSeated
from bot.matches.table import Computer, Table
from bot.play.presses import TablePress
from bot.storage.store import Transaction
from engine.verdicts import Advice
from engine.worker import Request
from rules import Action, Event, Match, Move, NotYourTurn, Opened, Phase, Refusal, Seat


async def ask_hint(visit: Visit, press: TablePress) -> None:
    referee, computer = await _own_turn(visit, press)
    table = referee.table
    if computer.hint_asked or table.match.phase is Phase.RESIGNATION:
        return
    if why := await fair_play.why_no_analysis(visit.tx, visit.player, table.match.situation):
        raise Declined(why)
    computer.hint_asked, computer.failures = True, 0
    # The clock starts again with the board that shows the hint.
    await referee.pause_until_shown(visit.at)
    Job.HINT.post(visit.tx, table.id)
    visit.toast = visit.tr("Thinking…")


async def plan_hint(tx: Transaction, table_id: str) -> EngineTask | None:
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
        referee.show_change()

    return EngineTask(
        Request("coach.advise", (table.match.situation,)), done, lambda tx: done(tx, None)
    )


async def take_back(visit: Visit, press: TablePress) -> None:
    """Rewind the game to the player's last choice of a play. The dice to come stay the same."""
    referee, computer = await _own_turn(visit, press)
    table, log = referee.table, await read_log(visit.tx, referee.table)
    own = [
        n
        for n, (action, _) in enumerate(log)
        if isinstance(action, Move) and action.seat is Seat.WHITE
    ]
    match, story = await asyncio.to_thread(_replay, table.match, log[: own[-1] if own else 0])
    if match.game.number != table.match.game.number:
        raise Declined(visit.tr("There is no move of yours to take back in this game."))
    cut_log(visit.tx, table, own[-1])
    table.match, table.story, table.draft = match, story, ()
    table.computer = Computer(level=computer.level)
    await referee.restart_turn()
    for board in table.boards:
        board.panel, board.pressed_row = Panel.PLAY, visit.pressed_row


def _replay(now: Match, log: list[tuple[Action, datetime]]) -> tuple[Match, tuple[Event, ...]]:
    match, story = now.at_start(), tuple[Event, ...]()
    for action, at in log:
        match = match.apply(action, at)
        opened = match.events and isinstance(match.events[0], Opened)
        story = match.events if opened else story + match.events
    return match, story[-STORY_LENGTH:]


def _wants_hint(table: Table) -> bool:
    computer = table.computer
    return table.live and computer is not None and computer.hint_asked and not computer.hint


async def _own_turn(visit: Visit, press: TablePress) -> tuple[Referee, Computer]:
    """The match against the computer in which the press belongs to the player's present turn."""
    not_yours = Declined(visit.tr("That is only for your own matches against the computer."))
    try:
        referee, seat = seated = await actions.find_seat(visit.tx, press.table, visit.player.id)
        if (computer := referee.table.computer) is None:
            raise not_yours
        seated.check_decision(press.decision)
        if referee.table.awaited is not seat:
            raise NotYourTurn
    except (NoSuchMatch, NotSeated):
        raise not_yours from None
    except Refusal:
        raise Declined(visit.tr("The game has moved on since that button.")) from None
    return referee, computer
