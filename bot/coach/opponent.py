"""The computer's turns. Its clock never starts, so thinking and failures cost nobody time."""

from datetime import timedelta

from bot.engines import engine_problem, engine_task
from bot.matches.referee import Referee
from bot.matches.table import AbortReason, Table
from bot.storage import Job, Task, Transaction
from rules import Call, Move, Say, Seat, Step

_FIRST_RETRY = timedelta(seconds=1)
_LONGEST_RETRY = timedelta(minutes=10)
_GIVE_UP_AFTER = 150
"""How many engine failures in a row end the match. They take about a day."""


async def plan_turn(tx: Transaction, table_id: str) -> Task | None:
    table = await tx.load(Table, table_id)
    if not (table and table.computer and table.computers_turn):
        return None
    question = table.match.situation, table.computer.level, table.match.game.resignation
    asked = table.match.game

    async def done(tx: Transaction, choice: tuple[Step, ...] | Call | None) -> None:
        if not ((referee := await Referee.at(tx, table_id)) and referee.table.computers_turn):
            return
        if referee.table.match.game != asked:
            Job.MOVE.post(tx, table_id)
        elif choice is None:
            await _note_failure(referee)
        elif isinstance(choice, Call):
            await referee.apply(Say(Seat.BLACK, choice), tx.now)
        else:
            await referee.apply(Move(Seat.BLACK, choice), tx.now)

    return engine_task(done, "player:choose", *question)


async def _note_failure(referee: Referee) -> None:
    table, computer = referee.table, referee.table.computer
    assert computer
    wait = min(_FIRST_RETRY * 2 ** min(computer.failures, 10), _LONGEST_RETRY)
    computer.failures += 1
    if computer.failures == _GIVE_UP_AFTER or engine_problem(table.match.terms.variant):
        await referee.close(AbortReason.ABANDONED)
        return
    if computer.failures == 2:  # from now on the board says that it is out of order
        await referee.show_change()
    referee.save()
    Job.MOVE.post(referee.tx, table.id, referee.tx.now + wait)
