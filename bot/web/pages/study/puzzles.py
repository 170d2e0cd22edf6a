"""The day's puzzle, the extra ones and a player's own blunders, on the touch board."""

from bot.coach.attempts import Attempt
from bot.games import GAMES
from bot.learn import blunder_puzzles, puzzles, solving
from bot.learn.blunder_puzzles import BlunderPuzzle
from bot.learn.progress import Solver
from bot.learn.puzzles import Puzzle
from bot.locales import Translator
from bot.text import lines
from bot.web import study
from bot.web.documents import Documents
from bot.web.messages import Json
from bot.web.page_visit import PageVisit, Redirect, State
from bot.web.study import MARKED
from bot.wording import exercises, verdicts
from bot.wording.terms import choice_text, variant_label
from rules import Seat, Situation, Variant

_GAMES = {game.value: game for game in GAMES}


def add_pages(on: Documents) -> None:
    for path in ("puzzle", "puzzle/{id}"):
        show = study.framed(_show_puzzle, lambda tr: tr("Puzzle"))
        on.page(path, show, start=_start, answer=_answer_puzzle, another=_another)
    show = study.framed(_show_blunder, lambda tr: tr("From your match"))
    on.page("blunders", show, answer=_answer_blunder)


async def _asked(visit: PageVisit) -> Puzzle:
    """The page's puzzle. Today's and the player's next may be new, and are then not stored."""
    tx, today = visit.tx, await puzzles.today(visit.tx)
    puzzle_id = visit.params.get("id", today.isoformat())
    if (puzzle := await tx.load(Puzzle, puzzle_id)) is None:
        if puzzle_id == today.isoformat():
            puzzle = Puzzle(id=puzzle_id, variant=puzzles.game_of(today))
        elif puzzle_id == (await tx.load_or_new(Solver, visit.player.id)).awaited != "":
            puzzle = Puzzle(id=puzzle_id, variant=Variant(puzzle_id.partition("-")[0]))
        else:
            raise visit.tr.refusal("That puzzle is no longer here.")
    await solving.require_allowed(visit, puzzle.variant)
    return puzzle


async def _show_puzzle(visit: PageVisit) -> State:
    tr, puzzle = visit.tr, await _asked(visit)
    if situation := puzzle.situation:
        assert situation.roll
        heading = exercises.puzzle_heading(tr, MARKED, puzzle)
        streak = exercises.streak_text(tr, await solving.streak_if_tried(visit, puzzle))
        text = lines(heading, exercises.puzzle_task(tr, situation.roll), streak)
        state = _task(visit, tr("Puzzle"), situation, Seat.WHITE, text, [])
        # At midnight the day's address comes to mean another puzzle.
        return State(state, moving=study.moving_state(situation), about={"puzzle": puzzle.id})
    if puzzle.composing or await visit.tx.load(Puzzle, puzzle.id) is None:
        return study.waiting(tr("Looking for a good position…"), start=not puzzle.composing)
    return study.engine_failed(tr)


async def _start(visit: PageVisit) -> None:
    puzzle = await _asked(visit)
    await puzzles.prepare(visit.tx, puzzle.id, puzzle.variant)


async def _another(visit: PageVisit) -> Redirect:
    await visit.enrol()
    variant = visit.chosen("game", _GAMES)
    await puzzles.prepare(
        visit.tx, next_id := await solving.next_puzzle_id(visit, variant), variant
    )
    return Redirect(f"/app/puzzle/{next_id}")


async def _answer_puzzle(visit: PageVisit) -> State:
    puzzle = await visit.tx.load(Puzzle, visit.typed("puzzle"))
    if not (puzzle and puzzle.situation):
        raise visit.stale_button()
    await visit.enrol()
    tr, play = visit.tr, study.posted_play(visit, puzzle.situation)
    attempt, streak = await solving.answer(visit, puzzle, play)
    text = lines(
        await exercises.attempt_text(tr, MARKED, attempt), exercises.streak_text(tr, streak)
    )
    games = [study.action(variant_label(tr, game), "another", game=game) for game in GAMES]
    another = {"label": tr("Another one ›"), "style": "primary", "choices": games}
    state = _task(visit, tr("Puzzle"), puzzle.situation, Seat.WHITE, text, [another])
    return State(state, **_compared(tr, attempt))


async def _show_blunder(visit: PageVisit) -> State:
    tr = visit.tr
    if (puzzle := await blunder_puzzles.next_unsolved(visit)) is None:
        text = exercises.no_blunders_text(tr, await blunder_puzzles.count_unsolved(visit))
        return study.stopped(text, study.link(tr("Finished matches"), "/app/history", "primary"))
    text = lines(exercises.blunder_heading(tr, MARKED, puzzle), exercises.blunder_task(tr, puzzle))
    calls = [
        study.action(choice_text(tr, call).capitalize(), "answer", call=call)
        for call in puzzle.calls
    ]
    return State(
        _blunder_task(visit, puzzle, text, calls),
        moving=study.moving_state(puzzle.situation),
        about={"match": puzzle.blunder.match, "entry": puzzle.blunder.entry},
    )


async def _answer_blunder(visit: PageVisit) -> State:
    tr = visit.tr
    puzzle = await blunder_puzzles.find(visit, visit.typed("match"), visit.number("entry"))
    if puzzle.cube:
        call = visit.chosen("call", {each.value: each for each in puzzle.calls})
        solved = await blunder_puzzles.answer_call(visit, puzzle, call)
        verdict = verdicts.cube_text(tr, MARKED, puzzle.situation, puzzle.cube, call)
        shown: Json = {"outcome": "right" if solved else "wrong"}
    else:
        play = study.posted_play(visit, puzzle.situation)
        attempt = await blunder_puzzles.answer_play(visit, puzzle, play)
        solved, shown = attempt.solved, _compared(tr, attempt)
        verdict = await exercises.attempt_text(tr, MARKED, attempt)
    text = lines(verdict, exercises.blunder_outcome(tr, solved=solved))
    onward = study.link(tr("Next ›"), visit.path, "primary")
    return State(_blunder_task(visit, puzzle, text, [onward]), **shown)


def _blunder_task(visit: PageVisit, puzzle: BlunderPuzzle, text: str, buttons: list[Json]) -> Json:
    return _task(visit, visit.tr("From your match"), puzzle.situation, puzzle.seat, text, buttons)


def _task(
    visit: PageVisit, title: str, situation: Situation, near: Seat, text: str, buttons: list[Json]
) -> Json:
    table = study.table_state(visit.player, title, near, situation.length)
    task = {"type": "task", "text": text, "buttons": buttons}
    return table | study.situation_state(situation) | task


def _compared(tr: Translator, attempt: Attempt) -> Json:
    """The best play and the tried one, between which the page switches."""
    best = study.shown_play(tr("Best"), attempt.best.steps, "good")
    own = study.shown_play(tr("Yours"), attempt.play.steps, "good" if attempt.solved else "bad")
    plays = [own] if attempt.is_best else [best, own]
    return {"plays": plays, "outcome": "right" if attempt.solved else "wrong"}
