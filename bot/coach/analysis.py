"""A pasted position, which the engine answers with the best plays."""

from dataclasses import dataclass
from datetime import timedelta

from bot.coach import pasted_ids
from bot.engines import engine_task, require_engine
from bot.errors import Declined
from bot.matches import fair_play
from bot.storage import Job, Record, Task, Transaction
from bot.users import Caller, Notice, Player, tell
from engine.verdicts import Advice
from rules import NotationError, Situation
from rules.notation import ImpossibleCheckers, ImpossibleConditions

_EXAMPLE = "XGID=-b----E-C---eE---c-e----B-:0:0:1:31:0:0:0:0:10"
_PLAYS_SHOWN = 5
_MOST_WAITING = 5


class Questions(Record):
    kind = "questions"

    id: int
    waiting: list[Situation] = []


@dataclass(frozen=True)
class PositionAnalysed(Notice):
    situation: Situation
    advice: Advice | None
    """None if the engine has failed, or if the answer is `withheld` for that reason."""
    withheld: str


async def ask(caller: Caller, text: str, pasted: str) -> None:
    tr, tx = caller.tr, caller.tx
    try:
        situation = await pasted_ids.read(tx, caller.player, text, pasted)
    except ImpossibleCheckers:
        raise tr.refusal("The checkers cannot stand like that in this game.") from None
    except ImpossibleConditions:
        raise tr.refusal("The dice, the cube or the score in that ID cannot occur.") from None
    except NotationError:
        problem = tr("That ID is cut short or mistyped. A whole one looks like this:")
        raise Declined(f"{problem} {_EXAMPLE}") from None
    require_engine(tr, situation.variant)
    if not all(situation.position):
        raise tr.refusal("In that position the game is already over.")
    await fair_play.require_allowed(caller, situation)
    questions = await tx.load_or_new(Questions, caller.player.id)
    if len(questions.waiting) >= _MOST_WAITING:
        raise tr.refusal("I am still working on your earlier positions.")
    questions.waiting.append(situation)
    tx.save(questions, timedelta(days=1))
    Job.QUESTION.post(tx, str(caller.player.id))


async def plan_answer(tx: Transaction, player_id: str) -> Task | None:
    if not (waiting := (await tx.load_or_new(Questions, int(player_id))).waiting):
        return None
    situation = waiting[0]

    async def done(tx: Transaction, advice: Advice | None) -> None:
        questions, player = await tx.load(Questions, player_id), await tx.load(Player, player_id)
        if not (questions and player and questions.waiting[:1] == [situation]):
            return
        del questions.waiting[0]
        tx.save(questions, timedelta(days=1))
        Job.QUESTION.post(tx, player_id)
        if why := await fair_play.why_no_analysis(tx, player, situation):
            advice = None
        await tell(tx, player.id, PositionAnalysed(situation, advice, why))

    return engine_task(done, "coach:advise", situation, _PLAYS_SHOWN)
