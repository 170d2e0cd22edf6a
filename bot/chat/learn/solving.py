"""Showing a puzzle, judging the answer, and keeping the streak."""

from dataclasses import replace

from bot.chat import Visit
from bot.chat.coach.error_rates import blunders_row
from bot.chat.html import HTML
from bot.chat.learn import daily_switch
from bot.chat.learn.exercises import Exercise
from bot.chat.learn.puzzle_presses import NextPuzzle, PuzzlePress
from bot.chat.navigation import menu_button, screen_with_menu, with_way_back
from bot.chat.pictures import draw, show_picture
from bot.engines import require_engine
from bot.errors import Declined
from bot.games import GAMES
from bot.learn import daily, puzzles
from bot.learn.progress import Solver
from bot.learn.puzzles import Puzzle, PuzzleRequest
from bot.locales import Translator
from bot.matches import fair_play, seating
from bot.storage import Transaction
from bot.telegram.messages import photo_call, send_text, text_call
from bot.telegram.outbox_items import Lane, OutboxItem, PreparedCall
from bot.telegram.screens import Row, Screen, button
from bot.telegram.send_results import SendResult, SendStatus
from bot.text import lines
from bot.users import Player, quiet_hours
from bot.wording.advice import best_text, chances_texts, why_better
from bot.wording.terms import play_text, roll_text, variant_label, variant_name
from rules import Play, Variant

LINK_PREFIX = "pz"


async def send_daily(visit: Visit) -> None:
    day = await puzzles.today(visit.tx)
    await _send(visit, day.isoformat(), puzzles.game_of(day))


async def send_next(visit: Visit, variant: Variant) -> None:
    solver = await visit.tx.load_or_new(Solver, visit.player.id)
    if (last := await visit.tx.load(Puzzle, solver.awaited)) and last.waiting:
        raise visit.tr.refusal("I am still looking for your last puzzle.")
    number = solver.seen[variant] = solver.seen.get(variant, 0) + 1
    solver.awaited = f"{variant}-{number}"
    visit.tx.save(solver)
    await _send(visit, solver.awaited, variant)


async def press_puzzle(visit: Visit, puzzle_id: str, chosen: str = "") -> None:
    puzzle = await visit.tx.load(Puzzle, puzzle_id)
    if puzzle is None or puzzle.situation is None:
        raise visit.tr.refusal("That puzzle is gone. /puzzle shows today's.")
    if not visit.place.private:
        visit.jump = visit.tx.links.to_bot(f"{LINK_PREFIX}-{puzzle.id}")
        return
    exercise = Exercise.at(visit.player, puzzle.situation, chosen)
    if exercise is None:
        raise visit.stale_button()
    if exercise.play:
        await _judge(visit, puzzle, exercise, exercise.play)
    else:
        question = _question(puzzle, exercise, [menu_button(visit.tr)], visit.pressed_row)
        show_picture(visit, exercise.scene(), question)


async def _send(visit: Visit, puzzle_id: str, variant: Variant) -> None:
    require_engine(visit.tr, variant)
    if visit.place.private and (why := await fair_play.why_no_analysis(visit.tx, visit.player)):
        raise Declined(why)
    request = PuzzleRequest(
        place=visit.place,
        puzzle=puzzle_id,
        language=visit.tr.language,
        pressed_row=visit.pressed_row,
    )
    await puzzles.send(visit.tx, request, variant)


async def _judge(visit: Visit, puzzle: Puzzle, exercise: Exercise, play: Play) -> None:
    tx, tr, best = visit.tx, visit.tr, puzzle.plays[0]
    await fair_play.require_allowed(visit, puzzle.situation)
    own = next(each for each in puzzle.plays if each.play.result == play.result)
    verdict = tr("✅ That is the best play: <b>{play}</b>", play=play_text(tr, best.play.steps))
    if own is not best:
        chances = chances_texts(tr, exercise.situation, [own, best])
        verdict = lines(
            tr("❌ Yours: {play}", play=play_text(tr, play.steps)) + f" · {chances[0]}",
            best_text(tr, HTML, play_text(tr, best.play.steps)) + f" · {chances[1]}",
            await why_better(tr, exercise.situation, best.play, play),
        )
    streak = ""
    if puzzle.day == await puzzles.today(tx) and puzzle.day:
        solver = await tx.load_or_new(Solver, visit.player.id)
        again = solver.tried_on == puzzle.day
        solver.note_daily(puzzle.day, own is best)
        tx.save(solver)
        streak = tr(
            "🔥 Days in a row: {n} · your best: {best}", n=solver.streak, best=solver.best_streak
        )
        streak += " " + tr("(only the first try counts)") if again else ""
    text = lines(_heading(tr, puzzle), verdict, streak, tr("Another one?"))
    more = [button(variant_label(tr, game), NextPuzzle(variant=game)) for game in GAMES]
    switch = daily_switch.switch(tr, subscribed=await daily.subscribed(tx, visit.place))
    last_row = [menu_button(tr), *await blunders_row(tx, tr, visit.player.id)]
    scene = replace(exercise, draft=best.play.steps).scene()
    show_picture(visit, scene, Screen.of(text, more, [switch], last_row))


async def deliver(tx: Transaction, request: PuzzleRequest, _: Player) -> None:
    PuzzleItem(**vars(request)).post(tx)


class PuzzleItem(PuzzleRequest, OutboxItem):
    kind = "puzzle"

    @property
    def subject(self) -> str:
        return f"{self.puzzle}/{self.place.thread_id or 0}"

    @property
    def lane(self) -> Lane:
        return Lane.BULK if self.daily else Lane.LIVE

    async def prepare(self, tx: Transaction) -> PreparedCall | None:
        puzzle, subscribed = (
            await tx.load(Puzzle, self.puzzle),
            await daily.subscribed(tx, self.place),
        )
        reader = await tx.load(Player, self.place.chat_id) or Player(
            id=0, client_language=self.language
        )
        tr, ready = reader.tr, puzzle and puzzle.situation
        if self.daily and not (ready and subscribed):
            return None
        if not (
            puzzle and puzzle.situation and (exercise := Exercise.at(reader, puzzle.situation, ""))
        ):
            sorry = tr("The engine is out of order. Please try again later.")
            return PreparedCall(text_call(self.place, screen_with_menu(tr, sorry)))
        switch = daily_switch.switch(tr, subscribed=subscribed)
        screen = _question(
            puzzle, exercise, [switch] if self.daily else [menu_button(tr)], self.pressed_row
        )
        if await seating.is_playing(tx, self.place.chat_id) and not self.daily:
            screen = with_way_back(tr, screen)
        if not self.place.private:
            solve = button(tr("🧩 Solve"), PuzzlePress(id=puzzle.id), "primary")
            screen = Screen.of(screen.text, [solve], [switch])

        async def settle(tx: Transaction, result: SendResult) -> None:
            if new_place := await daily_switch.follow_send_result(tx, self.place, result):
                self.model_copy(update={"place": new_place}).post(tx)
            elif result.status is SendStatus.NO_PHOTOS:
                send_text(tx, self.place, screen)

        silent = self.daily and await quiet_hours.is_night_for(tx, self.place.chat_id)
        return PreparedCall(
            photo_call(self.place, await draw(exercise.scene()), screen, None, silent=silent),
            settle,
        )


def _heading(tr: Translator, puzzle: Puzzle) -> str:
    day = puzzle.day and f"{puzzle.day:%d.%m}"
    title = tr("Puzzle of the day, {day}", day=day) if day else tr("Puzzle")
    return f"🧩 <b>{title}</b> · {variant_name(tr, puzzle.variant)}"


def _question(puzzle: Puzzle, exercise: Exercise, last_row: Row, pressed_row: int | None) -> Screen:
    tr, roll = exercise.player.tr, exercise.situation.roll
    assert roll
    text = lines(
        _heading(tr, puzzle), tr("White to play {roll}. Find the best move.", roll=roll_text(roll))
    )
    stepwise = exercise.player.preferences.stepwise
    rows = exercise.rows(
        lambda chosen: PuzzlePress(id=puzzle.id, chosen=chosen),
        stepwise=stepwise,
        last_row=last_row,
        pressed_row=pressed_row,
    )
    return Screen.of(text, *rows)
