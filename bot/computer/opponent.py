"""The computer's turns. Its clock never starts, so thinking and failures cost nobody time."""

from datetime import timedelta

from bot.engine_jobs.availability import engine_problem
from bot.engine_jobs.jobs import EngineTask, Job
from bot.matches.referee import Referee
from bot.matches.table import AbortReason, Table
from bot.storage.store import Transaction
from engine.worker import Request
from rules import Call, Move, Say, Seat, Step

_FIRST_RETRY = timedelta(seconds=1)
_LONGEST_RETRY = timedelta(minutes=10)
_GIVE_UP_AFTER = 150
"""How many engine failures in a row end the match. They take about a day."""


async def plan_turn(tx: Transaction, table_id: str) -> EngineTask | None:
    table = await tx.load(Table, table_id)
    if not (table and table.computer and table.computers_turn):
        return None
    question = table.match.situation, table.computer.level, table.match.game.resignation
    asked = table.match.game

    async def still_asked(tx: Transaction) -> Referee | None:
        referee = await Referee.at(tx, table_id)
        if not (referee and referee.table.computers_turn):
            return None
        if referee.table.match.game != asked:
            Job.MOVE.post(tx, table_id)
            return None
        return referee

    async def done(tx: Transaction, choice: tuple[Step, ...] | Call) -> None:
        if referee := await still_asked(tx):
            action = (
                Say(Seat.BLACK, choice) if isinstance(choice, Call) else Move(Seat.BLACK, choice)
            )
            await referee.apply(action, tx.now)

    async def failed(tx: Transaction) -> None:
        if (referee := await still_asked(tx)) and (computer := referee.table.computer):
            wait = min(_FIRST_RETRY * 2 ** min(computer.failures, 10), _LONGEST_RETRY)
            computer.failures += 1
            if computer.failures == _GIVE_UP_AFTER or engine_problem(asked.variant):
                await referee.close(AbortReason.ABANDONED)
                return
            if computer.failures == 2:  # from now on the board says that it is out of order
                referee.show_change()
            referee.save()
            Job.MOVE.post(tx, table_id, tx.now + wait)

    return EngineTask(Request("player.choose", question), done, failed)
