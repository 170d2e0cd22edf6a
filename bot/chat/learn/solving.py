"""The day's puzzle and the extra ones, in the chat."""

from dataclasses import replace

from bot.chat import Visit
from bot.chat.coach.error_rates import blunders_row
from bot.chat.html import HTML
from bot.chat.learn import daily_switch
from bot.chat.learn.exercises import Exercise, await_typed_play
from bot.chat.learn.puzzle_presses import NextPuzzle, PuzzlePress
from bot.chat.navigation import menu_button, screen_with_menu, with_way_back
from bot.chat.pictures import draw, show_picture
from bot.engines import require_engine
from bot.games import GAMES
from bot.learn import daily, puzzles, solving
from bot.learn.puzzles import Puzzle, PuzzleRequest
from bot.matches import seating
from bot.storage import Transaction
from bot.telegram.messages import photo_call, send_text, text_call
from bot.telegram.outbox_items import Lane, OutboxItem, PreparedCall
from bot.telegram.screens import Row, Screen, button
from bot.telegram.send_results import SendResult, SendStatus
from bot.text import lines
from bot.users import Player, quiet_hours
from bot.wording import exercises
from bot.wording.terms import variant_label
from rules import Play, Variant

LINK_PREFIX = "pz"


async def send_daily(visit: Visit) -> None:
    day = await puzzles.today(visit.tx)
    if visit.place.private:
        await solving.require_allowed(visit, puzzles.game_of(day))
    else:
        require_engine(visit.tr, puzzles.game_of(day))
    await _send(visit, day.isoformat(), puzzles.game_of(day))


async def send_next(visit: Visit, variant: Variant) -> None:
    await _send(visit, await solving.next_puzzle_id(visit, variant), variant)


async def find_puzzle(visit: Visit, puzzle_id: str) -> Puzzle:
    puzzle = await visit.tx.load(Puzzle, puzzle_id)
    if puzzle is None or puzzle.situation is None:
        raise visit.tr.refusal("That puzzle is gone. /puzzle shows today's.")
    return puzzle


async def press_puzzle(visit: Visit, puzzle_id: str, chosen: str = "") -> None:
    puzzle = await find_puzzle(visit, puzzle_id)
    if not visit.place.private:
        visit.jump = visit.tx.links.to_bot(f"{LINK_PREFIX}-{puzzle.id}")
        return
    if not (puzzle.situation and (exercise := Exercise.at(visit.player, puzzle.situation, chosen))):
        raise visit.stale_button()
    await_typed_play(
        visit.tx, visit.player.id, None if exercise.play else PuzzlePress(id=puzzle.id)
    )
    if exercise.play:
        await _judge(visit, puzzle, exercise, exercise.play)
    else:
        question = _question(puzzle, exercise, [menu_button(visit.tr)], visit.pressed_row)
        show_picture(visit, exercise.scene(), question)


async def _send(visit: Visit, puzzle_id: str, variant: Variant) -> None:
    request = PuzzleRequest(
        place=visit.place,
        puzzle=puzzle_id,
        language=visit.tr.language,
        pressed_row=visit.pressed_row,
    )
    await puzzles.send(visit.tx, request, variant)


async def _judge(visit: Visit, puzzle: Puzzle, exercise: Exercise, play: Play) -> None:
    tx, tr, (attempt, streak) = visit.tx, visit.tr, await solving.answer(visit, puzzle, play)
    text = lines(
        exercises.puzzle_heading(tr, HTML, puzzle),
        await exercises.attempt_text(tr, HTML, attempt),
        exercises.streak_text(tr, streak),
        tr("Another one?"),
    )
    more = [button(variant_label(tr, game), NextPuzzle(variant=game)) for game in GAMES]
    switch = daily_switch.switch(tr, subscribed=await daily.subscribed(tx, visit.place))
    last_row = [menu_button(tr), *await blunders_row(tx, tr, visit.player.id)]
    scene = replace(exercise, draft=attempt.best.steps).scene()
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
            elif result.status is SendStatus.ACCEPTED and await tx.load(Player, self.place.chat_id):
                await_typed_play(tx, self.place.chat_id, PuzzlePress(id=self.puzzle))

        silent = self.daily and await quiet_hours.is_night_for(tx, self.place.chat_id)
        return PreparedCall(
            photo_call(self.place, await draw(exercise.scene()), screen, None, silent=silent),
            settle,
        )


def _question(puzzle: Puzzle, exercise: Exercise, last_row: Row, pressed_row: int | None) -> Screen:
    tr, roll = exercise.player.tr, exercise.situation.roll
    assert roll
    text = lines(exercises.puzzle_heading(tr, HTML, puzzle), exercises.puzzle_task(tr, roll))
    stepwise = exercise.player.preferences.stepwise
    rows = exercise.rows(
        lambda chosen: PuzzlePress(id=puzzle.id, chosen=chosen),
        stepwise=stepwise,
        last_row=last_row,
        pressed_row=pressed_row,
    )
    return Screen.of(text, *rows)
