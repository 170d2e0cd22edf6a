"""A position that is pasted in the chat or set up on a page, and the engine's answer to it."""

from contextlib import suppress
from dataclasses import dataclass
from datetime import timedelta

from bot.coach import pasted_ids
from bot.engines import engine_task, require_engine
from bot.errors import Declined
from bot.locales import Translator
from bot.matches import fair_play
from bot.storage import Job, Record, Task, Transaction
from bot.users import Caller, Notice, Player, tell
from bot.users.names import colour_name
from engine.verdicts import Advice
from rules import NotationError, Roll, Seat, Situation
from rules.ids import check_situation
from rules.notation import ImpossibleCheckers, ImpossibleConditions
from rules.position import HOME
from rules.variants import Hindrance

_EXAMPLE = "XGID=-b----E-C---eE---c-e----B-:0:0:1:31:0:0:0:0:10"
_PLAYS_SHOWN = 5
_MOST_WAITING = 5
_KEEP = timedelta(days=1)
_ON_PAGE = "page:"


class Questions(Record):
    kind = "questions"

    id: int
    waiting: list[Situation] = []


class PageQuestion(Record):
    """The last position that a player has asked about on a page, with the answer."""

    kind = "pagequestion"

    id: int
    situation: Situation
    advice: Advice | None = None
    failed: bool = False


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
    await require_allowed(caller, situation)
    questions = await tx.load_or_new(Questions, caller.player.id)
    if len(questions.waiting) >= _MOST_WAITING:
        raise tr.refusal("I am still working on your earlier positions.")
    questions.waiting.append(situation)
    tx.save(questions, _KEEP)
    Job.QUESTION.post(tx, str(caller.player.id))


async def require_allowed(caller: Caller, situation: Situation) -> None:
    """Refuse unless an engine may work on that situation for the caller."""
    caller.require_account()
    require_engine(caller.tr, situation.variant)
    if not all(situation.position):
        raise caller.tr.refusal("In that position the game is already over.")
    await fair_play.require_allowed(caller, situation)


def checked(tr: Translator, situation: Situation) -> Situation:
    """A situation that someone has set up, unless it cannot occur."""
    rules = situation.variant.rules
    for seat in Seat:
        seen = situation.seen_by(seat)
        # With no bar, a side that has begun to bear off never leaves its home.
        if not rules.has_bar and rules.borne_off(seen.mine) and max(seen.mine, default=0) > HOME:
            raise tr.refusal(
                "{colour}: not all the checkers are on the board, though bearing off cannot have "
                "begun.",
                colour=colour_name(tr, seat),
            )
        if Hindrance.BLOCK in rules.forbids(seen.mine, Roll(2, 1), *seen):
            raise tr.refusal(
                "Six points in a row cannot be closed while no checker of the other side is past "
                "them."
            )
    try:
        return check_situation(situation)
    except NotationError:
        raise tr.refusal("That score or that cube cannot occur in such a match.") from None


async def ask_on_page(caller: Caller, situation: Situation) -> None:
    """Set the engine thinking. It takes the place of the player's last such question."""
    await require_allowed(caller, situation := checked(caller.tr, situation))
    asked = await caller.tx.load(PageQuestion, caller.player.id)
    if not asked or asked.situation != situation or asked.failed:
        caller.tx.save(PageQuestion(id=caller.player.id, situation=situation), _KEEP)
        Job.QUESTION.post(caller.tx, f"{_ON_PAGE}{caller.player.id}")


async def page_question(caller: Caller, situation: Situation) -> PageQuestion | None:
    """The caller's question about that situation, unless fair play now forbids its answer."""
    with suppress(Declined):
        question = await caller.tx.load(PageQuestion, caller.player.id)
        if question and question.situation == checked(caller.tr, situation):
            await fair_play.require_allowed(caller, situation)
            return question
    return None


async def plan_answer(tx: Transaction, subject: str) -> Task | None:
    plan = _plan_for_page if subject.startswith(_ON_PAGE) else _plan_for_chat
    return await plan(tx, subject.removeprefix(_ON_PAGE))


async def _plan_for_page(tx: Transaction, player_id: str) -> Task | None:
    if (asked := await tx.load(PageQuestion, player_id)) is None or asked.advice:
        return None

    async def done(tx: Transaction, advice: Advice | None) -> None:
        if (question := await tx.load(PageQuestion, player_id)) is None:
            return
        if question.situation != asked.situation:
            Job.QUESTION.post(tx, _ON_PAGE + player_id)
            return
        question.advice, question.failed = advice, advice is None
        tx.save(question, _KEEP)

    return engine_task(done, "coach:advise", asked.situation, _PLAYS_SHOWN)


async def _plan_for_chat(tx: Transaction, player_id: str) -> Task | None:
    if not (waiting := (await tx.load_or_new(Questions, int(player_id))).waiting):
        return None
    situation = waiting[0]

    async def done(tx: Transaction, advice: Advice | None) -> None:
        questions, player = await tx.load(Questions, player_id), await tx.load(Player, player_id)
        if not (questions and player and questions.waiting[:1] == [situation]):
            return
        del questions.waiting[0]
        tx.save(questions, _KEEP)
        Job.QUESTION.post(tx, player_id)
        if why := await fair_play.why_no_analysis(tx, player, situation):
            advice = None
        await tell(tx, player.id, PositionAnalysed(situation, advice, why))

    return engine_task(done, "coach:advise", situation, _PLAYS_SHOWN)
