"""The page that leads to the courses, the puzzles, the rules and the analysis."""

from bot.coach.own_errors import ErrorRates
from bot.games import GAMES
from bot.learn import blunder_puzzles, puzzles
from bot.learn.progress import Progress, Solver
from bot.web.documents import Documents
from bot.web.page_visit import Document, PageVisit
from bot.web.pages.rows import Row
from bot.wording import exercises
from bot.wording.error_rates import error_rate_lines
from bot.wording.terms import variant_name


def add_pages(on: Documents) -> None:
    on.page("learn", _hub)


async def _hub(visit: PageVisit) -> Document:
    tr, progress = visit.tr, await visit.tx.load_or_new(Progress, visit.player.id)
    courses = [
        Row(f"/app/learn/{game}", variant_name(tr, game), "", exercises.course_mark(progress, game))
        for game in GAMES
    ]
    analysis = [
        Row("/app/history", tr("Finished matches"), tr("Open one, and see where you went wrong.")),
        Row("/app/position", tr("Set up a position"), tr("See the best plays, or play it out.")),
        Row("/app/file", tr("A match from a file"), tr("Have a match from elsewhere reviewed.")),
    ]
    return Document(
        "learn",
        tr("Lessons and puzzles"),
        exercises.courses_text(tr),
        courses=courses,
        puzzles=await _puzzle_rows(visit),
        analysis=analysis,
        rates=error_rate_lines(tr, await visit.tx.load_or_new(ErrorRates, visit.player.id)),
    )


async def _puzzle_rows(visit: PageVisit) -> list[Row]:
    tr, today = visit.tr, await puzzles.today(visit.tx)
    solver = await visit.tx.load_or_new(Solver, visit.player.id)
    mark = "✅" if solver.solved_on == today else ""
    game = variant_name(tr, puzzles.game_of(today))
    rows = [Row("/app/puzzle", tr("🧩 Puzzle of the day"), game, mark)]
    if unsolved := await blunder_puzzles.count_unsolved(visit):
        about = tr("Each comes back until you find a better move.")
        rows.append(Row("/app/blunders", tr("🧩 My blunders: {n}", n=unsolved), about))
    return rows
