"""A puzzle is composed by the engine when it is first wanted, and then kept for everyone."""

from datetime import date, timedelta

from aiogram.filters.callback_data import CallbackData

from bot.chat.vocabulary import GAMES
from bot.engine_jobs.availability import engine_problem
from bot.engine_jobs.jobs import EngineTask, Job
from bot.locales import Language
from bot.storage.records import Record
from bot.storage.store import Transaction
from bot.telegram.outbox_items import Lane, OutboxEntry
from bot.users import quiet_hours
from engine.verdicts import Ranked
from engine.worker import Request
from rules import Situation, Variant

_KEEP = timedelta(days=30)
_MOST_WAITING = 1000


class PuzzlePress(CallbackData, prefix="pz"):
    id: str
    chosen: str = ""


class NextPuzzle(CallbackData, prefix="more"):
    variant: Variant


class DailyPress(CallbackData, prefix="daily"):
    on: bool


class PuzzleRequest(OutboxEntry):
    """A chat's request for a puzzle.

    It is stored in the puzzle until that is composed, and is then sent as a `PuzzleItem`.
    """

    kind = "puzzle"

    puzzle: str
    language: Language
    """The language to use in a group."""
    daily: bool = False
    """True for the morning's message, which goes as bulk mail."""
    pressed_row: int | None = None
    """The row of the button that asked for it, counted from the bottom."""

    @property
    def subject(self) -> str:
        return f"{self.puzzle}/{self.place.thread_id or 0}"

    @property
    def lane(self) -> Lane:
        return Lane.BULK if self.daily else Lane.LIVE


class Puzzle(Record):
    """A stored puzzle. Its id is a date, or a game and a number."""

    kind = "puzzle"

    id: str
    variant: Variant
    situation: Situation | None = None
    plays: list[Ranked] = []
    waiting: list[PuzzleRequest] = []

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


async def send(tx: Transaction, slip: PuzzleRequest, variant: Variant) -> None:
    puzzle = await tx.load(Puzzle, slip.puzzle) or Puzzle(id=slip.puzzle, variant=variant)
    if puzzle.situation:
        slip.post(tx)
        return
    others = [each for each in puzzle.waiting if each.place != slip.place]
    puzzle.waiting = [*others, slip][-_MOST_WAITING:]
    tx.save(puzzle, _KEEP)
    Job.PUZZLE.post(tx, puzzle.id)


async def plan_puzzle(tx: Transaction, puzzle_id: str) -> EngineTask | None:
    if (puzzle := await tx.load(Puzzle, puzzle_id)) is None or puzzle.situation:
        return None

    async def done(tx: Transaction, composed: tuple[Situation, list[Ranked]] | None) -> None:
        if puzzle := await tx.load(Puzzle, puzzle_id):
            if composed and not puzzle.situation:
                puzzle.situation, puzzle.plays = composed
            for request in puzzle.waiting:
                request.post(tx)
            puzzle.waiting = []
            tx.save(puzzle, _KEEP)

    request = Request("puzzles.compose", (puzzle.variant, puzzle.id))
    return EngineTask(request, done, lambda tx: done(tx, None))
