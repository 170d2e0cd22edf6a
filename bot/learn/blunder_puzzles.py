"""A player's own blunders, which come back as puzzles until they are solved."""

from dataclasses import dataclass, replace

from bot.coach.attempts import Attempt
from bot.coach.own_errors import Blunder, Blunders, entry_of
from bot.coach.reviewing import call_of
from bot.matches import fair_play
from bot.users import Caller
from engine.verdicts import BLUNDER, ERROR, CubeVerdict
from rules import Call, Play, Seat, Situation


@dataclass(frozen=True)
class BlunderPuzzle:
    blunder: Blunder
    situation: Situation
    seat: Seat
    """Whose decision it is."""
    cube: CubeVerdict | None
    """The verdict, if the blunder was made with the cube. Then there are no dice."""

    @property
    def calls(self) -> tuple[Call, ...]:
        """The answers to a question about the cube."""
        if self.cube is None:
            return ()
        return (Call.TAKE, Call.PASS) if self.situation.doubled else (Call.ROLL, Call.DOUBLE)


async def count_unsolved(caller: Caller) -> int:
    return len((await caller.tx.load_or_new(Blunders, caller.player.id)).unsolved)


async def next_unsolved(caller: Caller) -> BlunderPuzzle | None:
    """The first that fair play allows, so that one like a live match holds up no others."""
    await fair_play.require_allowed(caller)
    for blunder in (await caller.tx.load_or_new(Blunders, caller.player.id)).unsolved:
        puzzle = await _puzzle(caller, blunder)
        if puzzle and not await fair_play.why_no_analysis(
            caller.tx, caller.player, puzzle.situation
        ):
            return puzzle
    return None


async def find(caller: Caller, match: str, entry: int) -> BlunderPuzzle:
    unsolved = (await caller.tx.load_or_new(Blunders, caller.player.id)).unsolved
    blunder = next((each for each in unsolved if (each.match, each.entry) == (match, entry)), None)
    if not (blunder and (puzzle := await _puzzle(caller, blunder))):
        raise caller.tr.refusal("You have solved that one already.")
    await fair_play.require_allowed(caller, puzzle.situation)
    return puzzle


async def answer_play(caller: Caller, puzzle: BlunderPuzzle, play: Play) -> Attempt:
    attempt = Attempt.against_listed(puzzle.situation, puzzle.blunder.verdict.plays, play)
    await _note(caller, puzzle, solved=attempt.solved)
    return attempt


async def answer_call(caller: Caller, puzzle: BlunderPuzzle, call: Call) -> bool:
    """Whether one of the puzzle's `calls` solves it."""
    assert puzzle.cube
    await _note(caller, puzzle, solved=(solved := puzzle.cube.cost(call) < ERROR))
    return solved


async def _note(caller: Caller, puzzle: BlunderPuzzle, *, solved: bool) -> None:
    blunders = await caller.tx.load_or_new(Blunders, caller.player.id)
    blunders.note_attempt(caller.tx, puzzle.blunder, solved=solved)


async def _puzzle(caller: Caller, blunder: Blunder) -> BlunderPuzzle | None:
    if (entry := await entry_of(caller.tx, blunder)) is None:
        return None
    cube, seat = blunder.verdict.cube, entry.event.seat
    if cube and round(cube.cost(call_of(entry)), 4) >= BLUNDER:
        return BlunderPuzzle(blunder, replace(entry.before, roll=None), seat, cube)
    return BlunderPuzzle(blunder, entry.before, seat, None)
