"""One player's way through the puzzles: which comes next, the answer, and the streak."""

from typing import NamedTuple

from bot.coach.attempts import Attempt
from bot.engines import require_engine
from bot.learn import puzzles
from bot.learn.progress import Solver
from bot.learn.puzzles import Puzzle
from bot.matches import fair_play
from bot.users import Caller
from rules import Play, Variant


class Streak(NamedTuple):
    days: int
    best: int
    tried_before: bool


class PuzzleAnswer(NamedTuple):
    attempt: Attempt
    streak: Streak | None
    """None but for today's puzzle."""


async def require_allowed(caller: Caller, variant: Variant) -> None:
    require_engine(caller.tr, variant)
    await fair_play.require_allowed(caller)


async def next_puzzle_id(caller: Caller, variant: Variant) -> str:
    """The first of a game's extra puzzles that the player has not had."""
    await require_allowed(caller, variant)
    solver = await caller.tx.load_or_new(Solver, caller.player.id)
    if (last := await caller.tx.load(Puzzle, solver.awaited)) and last.composing:
        raise caller.tr.refusal("I am still looking for your last puzzle.")
    number = solver.seen[variant] = solver.seen.get(variant, 0) + 1
    solver.awaited = f"{variant}-{number}"
    caller.tx.save(solver)
    return solver.awaited


async def streak_if_tried(caller: Caller, puzzle: Puzzle) -> Streak | None:
    """The player's streak, if that is a day's puzzle and the last that they have tried."""
    solver = await caller.tx.load_or_new(Solver, caller.player.id)
    tried = puzzle.day and solver.tried_on == puzzle.day
    return Streak(solver.streak, solver.best_streak, tried_before=True) if tried else None


async def answer(caller: Caller, puzzle: Puzzle, play: Play) -> PuzzleAnswer:
    tx, situation = caller.tx, puzzle.situation
    assert situation
    await fair_play.require_allowed(caller, situation)
    attempt = Attempt.against_ranked(situation, puzzle.plays, play)
    if not puzzle.day or puzzle.day != await puzzles.today(tx):
        return PuzzleAnswer(attempt, None)
    solver = await tx.load_or_new(Solver, caller.player.id)
    tried_before = solver.tried_on == puzzle.day
    solver.note_daily(puzzle.day, attempt.is_best)
    tx.save(solver)
    return PuzzleAnswer(attempt, Streak(solver.streak, solver.best_streak, tried_before))
