"""A player's own blunders, as puzzles in the chat."""

from dataclasses import replace

from bot.chat import Page, Visit, menu_button
from bot.chat.coach.error_rates import blunders_row
from bot.chat.html import HTML
from bot.chat.learn.exercises import Exercise, await_typed_play
from bot.chat.pictures import show_picture
from bot.learn import blunder_puzzles
from bot.learn.blunder_puzzles import BlunderPuzzle
from bot.telegram.screens import Press, Screen, button
from bot.text import lines
from bot.wording import exercises, verdicts
from bot.wording.scenes import scene_of
from bot.wording.terms import choice_text
from rendering import Scene
from rules import Call


class BlunderPress(Press, prefix="bl"):
    match: str
    entry: int
    chosen: str = ""
    call: Call | None = None


async def show_next(visit: Visit) -> None:
    if puzzle := await blunder_puzzles.next_unsolved(visit):
        press = BlunderPress(match=puzzle.blunder.match, entry=puzzle.blunder.entry)
        await _show(visit, puzzle, press)
        return
    tr, unsolved = visit.tr, await blunder_puzzles.count_unsolved(visit)
    keys = [Page.HISTORY.button(tr("📜 History")), menu_button(tr)]
    visit.answer(exercises.no_blunders_text(tr, unsolved), keys)


async def press_blunder(visit: Visit, press: BlunderPress) -> None:
    await _show(visit, await blunder_puzzles.find(visit, press.match, press.entry), press)


async def _show(visit: Visit, puzzle: BlunderPuzzle, press: BlunderPress) -> None:
    await_typed_play(visit.tx, visit.player.id, None)
    await (_with_cube if puzzle.cube else _with_checkers)(visit, puzzle, press)


async def _with_cube(visit: Visit, puzzle: BlunderPuzzle, press: BlunderPress) -> None:
    tr = visit.tr
    scene = scene_of(tr, visit.player.preferences, puzzle.situation, puzzle.seat)
    if puzzle.cube and press.call and press.call in puzzle.calls:
        solved = await blunder_puzzles.answer_call(visit, puzzle, press.call)
        text = verdicts.cube_text(tr, HTML, puzzle.situation, puzzle.cube, press.call)
        await _show_verdict(visit, puzzle, scene, text, solved=solved)
        return
    keys = [button(choice_text(tr, c).capitalize(), press.but(call=c)) for c in puzzle.calls]
    show_picture(visit, scene, Screen.of(_question(visit, puzzle), keys, [menu_button(tr)]))


async def _with_checkers(visit: Visit, puzzle: BlunderPuzzle, press: BlunderPress) -> None:
    if (exercise := Exercise.at(visit.player, puzzle.situation, press.chosen)) is None:
        raise visit.stale_button()
    if exercise.play:
        attempt = await blunder_puzzles.answer_play(visit, puzzle, exercise.play)
        shown = attempt.play if attempt.is_best else attempt.best
        scene = replace(exercise, draft=shown.steps).scene()
        text = await exercises.attempt_text(visit.tr, HTML, attempt)
        await _show_verdict(visit, puzzle, scene, text, solved=attempt.solved)
        return
    rows = exercise.rows(
        lambda chosen: press.but(chosen=chosen),
        stepwise=visit.player.preferences.stepwise,
        last_row=[menu_button(visit.tr)],
        pressed_row=visit.pressed_row,
    )
    await_typed_play(visit.tx, visit.player.id, press)
    show_picture(visit, exercise.scene(), Screen.of(_question(visit, puzzle), *rows))


def _question(visit: Visit, puzzle: BlunderPuzzle) -> str:
    tr = visit.tr
    return lines(exercises.blunder_heading(tr, HTML, puzzle), exercises.blunder_task(tr, puzzle))


async def _show_verdict(
    visit: Visit, puzzle: BlunderPuzzle, scene: Scene, verdict: str, *, solved: bool
) -> None:
    tr = visit.tr
    heading = exercises.blunder_heading(tr, HTML, puzzle)
    text = lines(heading, verdict, exercises.blunder_outcome(tr, solved=solved))
    last_row = [menu_button(tr), *await blunders_row(visit.tx, tr, visit.player.id)]
    show_picture(visit, scene, Screen.of(text, last_row))
