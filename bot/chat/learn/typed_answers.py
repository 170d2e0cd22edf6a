"""A move typed under a puzzle or a lesson. Where a match waits for one too, the player is asked."""

from contextlib import suppress
from datetime import datetime
from typing import NamedTuple, TypeAlias

from pydantic import Field

from bot.chat import Routes, Visit
from bot.chat.learn import blunders, courses, solving
from bot.chat.learn.blunders import BlunderPress
from bot.chat.learn.courses import LessonPress
from bot.chat.learn.exercises import WaitingExercise
from bot.chat.learn.puzzle_presses import PuzzlePress
from bot.chat.play import my_matches, typed_moves
from bot.chat.play.typed_moves import TypedMove
from bot.errors import Declined
from bot.learn import blunder_puzzles
from bot.learn.lessons import course
from bot.matches.step_codes import encode
from bot.matches.table import Table
from bot.telegram.screens import Press, button
from rules import LegalPlays
from rules.written_plays import Leg

ExercisePress: TypeAlias = PuzzlePress | BlunderPress | LessonPress


class TypedAnswer(Press, prefix="ta"):
    """Gives a typed move to the exercise that has been waiting since that second."""

    since: int
    legs: str = Field(pattern=typed_moves.LEGS_PATTERN)


class _Typed(NamedTuple):
    legs: tuple[Leg, ...]
    exercise: ExercisePress
    since: datetime
    tables: list[Table]
    """The matches that it may be for too."""


def add_routes(on: Routes) -> None:
    """These must come before the routes of play, which take any typed move."""
    on.update(_find, _take)
    on.press(TypedAnswer, _press_exercise)
    on.press(TypedMove, _press_match)


async def _find(visit: Visit) -> _Typed | None:
    if visit.is_asked or visit.forwarded or not (legs := typed_moves.legs_in(visit.words)):
        return None
    if replied := _unpacked(visit.answered_button):
        return _Typed(legs, replied, visit.at, [])
    waiting = await visit.tx.load(WaitingExercise, visit.player.id)
    if not (waiting and (exercise := _unpacked(waiting.press))):
        return None
    tables = await typed_moves.meant_tables(visit)
    # A timed match that has begun since is what the player is looking at, and its clock runs.
    if any(
        typed_moves.is_replied_to(visit, each) or (each.timed and each.opened_at > waiting.since)
        for each in tables
    ):
        return None
    if visit.prompt:  # in a conversation with the organiser, 5-6 is more likely an age
        try:
            await _steps(visit, exercise, legs)
        except Declined:
            return None
    return _Typed(legs, exercise, waiting.since, [t for t in tables if my_matches.awaits(visit, t)])


async def _take(visit: Visit, typed: _Typed) -> None:
    if not typed.tables:
        await _answer(visit, typed.exercise, typed.legs)
        return
    tr, lesson = visit.tr, isinstance(typed.exercise, LessonPress)
    label = tr("🎓 In the lesson") if lesson else tr("🧩 In the puzzle")
    press = TypedAnswer(since=int(typed.since.timestamp()), legs=typed_moves.pack(typed.legs))
    typed_moves.ask_where(visit, typed.legs, typed.tables, [button(label, press)])


async def _press_exercise(visit: Visit, press: TypedAnswer) -> None:
    waiting = await visit.tx.load(WaitingExercise, visit.player.id)
    same = waiting and int(waiting.since.timestamp()) == press.since
    if not (waiting and same and (exercise := _unpacked(waiting.press))):
        raise visit.tr.refusal("That position no longer waits for a move.")
    await _answer(visit, exercise, typed_moves.unpack(press.legs))
    typed_moves.remove_question(visit)


async def _press_match(visit: Visit, press: TypedMove) -> None:
    """The board then stands lowest, so the next typed move is for it too."""
    await typed_moves.play_chosen(visit, press)
    visit.tx.erase(WaitingExercise, visit.player.id)


def _unpacked(data: str) -> ExercisePress | None:
    """The exercise, as it was before any step, that a button belongs to."""
    with suppress(TypeError, ValueError):
        return PuzzlePress.unpack(data).but(chosen="")
    with suppress(TypeError, ValueError):
        return BlunderPress.unpack(data).but(chosen="", call=None)
    with suppress(TypeError, ValueError):
        lesson = LessonPress.unpack(data)
        return lesson.but(chosen="", picked=None) if lesson.name in course(lesson.variant) else None
    return None


async def _answer(visit: Visit, exercise: ExercisePress, legs: tuple[Leg, ...]) -> None:
    match exercise.but(chosen=await _steps(visit, exercise, legs)):
        case PuzzlePress(id=puzzle_id, chosen=chosen):
            await solving.press_puzzle(visit, puzzle_id, chosen)
        case BlunderPress() as press:
            await blunders.press_blunder(visit, press)
        case LessonPress() as press:
            await courses.press_lesson(visit, press)


async def _steps(visit: Visit, exercise: ExercisePress, legs: tuple[Leg, ...]) -> str:
    """The typed play as a button would hold it. One that is not legal is refused."""
    match exercise:
        case PuzzlePress():
            situation = (await solving.find_puzzle(visit, exercise.id)).situation
        case BlunderPress():
            situation = (
                await blunder_puzzles.find(visit, exercise.match, exercise.entry)
            ).situation
        case LessonPress():
            lesson = course(exercise.variant)[exercise.name]
            situation = None if lesson.options else lesson.situation(exercise.variant)
    if not (situation and situation.roll):
        raise visit.tr.refusal("There is no roll to play yet. First answer under the board.")
    legal = LegalPlays(situation.variant, situation.position, situation.roll)
    return encode(typed_moves.whole_play(visit.tr, legal, situation.roll, legs))
