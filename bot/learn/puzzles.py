"""A puzzle is composed by the engine when it is first wanted, and then kept for everyone."""

from datetime import date, timedelta

from pydantic import BaseModel

from bot.engines import engine_problem, engine_task
from bot.games import GAMES
from bot.locales import Language
from bot.storage import Job, Place, Record, Task, Transaction
from bot.users import Notice, quiet_hours, tell
from engine.verdicts import Ranked
from rules import Situation, Variant

_KEEP = timedelta(days=30)
_MOST_WAITING = 1000


class PuzzleRequest(BaseModel, Notice):
    """A chat's request for a puzzle. It waits in the puzzle until that is composed, or fails."""

    place: Place
    puzzle: str
    language: Language
    """The language to use in a group."""
    daily: bool = False
    """True for the morning's message."""
    pressed_row: int | None = None
    """The row of the button that asked for it, counted from the bottom."""


class Puzzle(Record):
    """A stored puzzle. Its id is a date, or a game and a number."""

    kind = "puzzle"

    id: str
    variant: Variant
    situation: Situation | None = None
    plays: list[Ranked] = []
    waiting: list[PuzzleRequest] = []
    composing: bool = False
    """The engine has been asked, and has yet to answer or fail."""

    @property
    def day(self) -> date | None:
        return date.fromisoformat(self.id) if self.id[0].isdigit() else None


async def today(tx: Transaction) -> date:
    """Today's date in the club's time zone, so that everyone has the same puzzle."""
    return tx.now.astimezone(await quiet_hours.home_zone(tx)).date()


def game_of(day: date) -> Variant:
    """The game of a day's puzzle: one whose engine runs here, if any does."""
    games = [game for game in GAMES if not engine_problem(game)] or GAMES
    return games[day.toordinal() % len(games)]


async def send(tx: Transaction, request: PuzzleRequest, variant: Variant) -> None:
    puzzle = await tx.load(Puzzle, request.puzzle) or Puzzle(id=request.puzzle, variant=variant)
    if puzzle.situation:
        await tell(tx, request.place.chat_id, request)
        return
    others = [each for each in puzzle.waiting if each.place != request.place]
    puzzle.waiting = [*others, request][-_MOST_WAITING:]
    _compose(tx, puzzle)


async def prepare(tx: Transaction, puzzle_id: str, variant: Variant) -> None:
    """Have a puzzle composed for a page, which looks for it by itself."""
    puzzle = await tx.load(Puzzle, puzzle_id) or Puzzle(id=puzzle_id, variant=variant)
    if not (puzzle.situation or puzzle.composing):
        _compose(tx, puzzle)


def _compose(tx: Transaction, puzzle: Puzzle) -> None:
    puzzle.composing = True
    tx.save(puzzle, _KEEP)
    Job.PUZZLE.post(tx, puzzle.id)


async def plan_puzzle(tx: Transaction, puzzle_id: str) -> Task | None:
    if (puzzle := await tx.load(Puzzle, puzzle_id)) is None or puzzle.situation:
        return None

    async def done(tx: Transaction, composed: tuple[Situation, list[Ranked]] | None) -> None:
        if puzzle := await tx.load(Puzzle, puzzle_id):
            if composed and not puzzle.situation:
                puzzle.situation, puzzle.plays = composed
            for request in puzzle.waiting:
                await tell(tx, request.place.chat_id, request)
            puzzle.waiting, puzzle.composing = [], False
            tx.save(puzzle, _KEEP)

    return engine_task(done, "puzzles:compose", puzzle.variant, puzzle.id)
