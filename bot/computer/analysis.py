"""A position pasted into the chat, answered with its picture and the best plays."""

from dataclasses import replace
from datetime import timedelta

from bot.chat.advice import advice_text
from bot.chat.navigation import Go, Page, menu_button
from bot.chat.pictures import Picture, scene_of
from bot.chat.visit import Declined, Visit
from bot.chat.vocabulary import choice_text, roll_text, variant_name
from bot.computer import pasted_ids
from bot.engine_jobs.jobs import EngineTask, Job
from bot.locales import Translator
from bot.matches import fair_play, seating
from bot.play.engine_check import require_engine
from bot.storage.places import Place
from bot.storage.records import Record
from bot.storage.store import Transaction
from bot.telegram.messages import TextMessage
from bot.telegram.screens import Screen, button, keyboard
from bot.text import lines
from bot.users.players import Player
from engine.verdicts import Advice
from engine.worker import Request
from rendering import LastPlay
from rules import NotationError, Situation
from rules.notation import ImpossibleCheckers, ImpossibleConditions

_EXAMPLE = "XGID=-b----E-C---eE---c-e----B-:0:0:1:31:0:0:0:0:10"
_PLAYS_SHOWN = 5
_MOST_WAITING = 5


class Questions(Record):
    kind = "questions"

    id: int
    waiting: list[Situation] = []


async def ask(visit: Visit, text: str, pasted: str) -> None:
    tr, tx = visit.tr, visit.tx
    try:
        situation = await pasted_ids.read(tx, visit.player, text, pasted)
    except ImpossibleCheckers:
        raise Declined(tr("The checkers cannot stand like that in this game.")) from None
    except ImpossibleConditions:
        raise Declined(tr("The dice, the cube or the score in that ID cannot occur.")) from None
    except NotationError:
        problem = tr("That ID is cut short or mistyped. A whole one looks like this:")
        raise Declined(f"{problem} {_EXAMPLE}") from None
    require_engine(tr, situation.variant)
    if not all(situation.position):
        raise Declined(tr("In that position the game is already over."))
    if why := await fair_play.why_no_analysis(tx, visit.player, situation):
        raise Declined(why)
    questions = await tx.load_or_new(Questions, visit.player.id)
    if len(questions.waiting) >= _MOST_WAITING:
        raise Declined(tr("I am still working on your earlier positions."))
    questions.waiting.append(situation)
    tx.save(questions, timedelta(days=1))
    Job.QUESTION.post(tx, str(visit.player.id))


async def plan_answer(tx: Transaction, player_id: str) -> EngineTask | None:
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
        tr, place = player.tr, Place(player.id)
        back = button(tr("♟ Back to the board"), Go(page=Page.BOARD))
        way_on = keyboard([back] * await seating.is_playing(tx, player.id), [menu_button(tr)])
        why = await fair_play.why_no_analysis(tx, player, situation)
        if why or advice is None:
            text = why or tr("The engine is out of order. Please try again later.")
            TextMessage(place=place, screen=Screen(text, way_on)).post(tx)
            return
        scene = scene_of(tr, player.preferences, situation, situation.turn)
        if advice.plays:
            best = advice.plays[0].play
            scene = replace(scene, position=best.result, last=LastPlay(situation.turn, best.steps))
        Picture(
            place=place, drawing=scene, screen=Screen(_answer(tr, situation, advice), way_on)
        ).post(tx)

    request = Request("coach.advise", (situation, _PLAYS_SHOWN))
    return EngineTask(request, done, lambda tx: done(tx, None))


def _answer(tr: Translator, situation: Situation, advice: Advice) -> str:
    roll = f" · {roll_text(situation.roll)}" if situation.roll else ""
    nothing = tr("no legal move") if roll else tr("For the best plays, add the dice, such as 3-1.")
    answer = ""
    if advice.cube and not situation.doubled:
        answer = tr("If doubled: {choice}.", choice=choice_text(tr, advice.cube.answer))
    return lines(
        f"<b>{variant_name(tr, situation.variant)}</b>{roll}",
        advice_text(tr, advice, doubled=situation.doubled) or nothing,
        answer,
        tr("<i>For another game, add its name to the ID.</i>"),
    )
