"""A player's own blunders, which come back as puzzles until they are solved."""

from dataclasses import replace

from aiogram.filters.callback_data import CallbackData

from bot.chat.advice import best_text, chances_texts
from bot.chat.navigation import Go, Page, menu_button
from bot.chat.pictures import colour_name, scene_of, show_picture
from bot.chat.visit import Declined, Visit
from bot.chat.vocabulary import choice_text, play_text, roll_text, variant_name
from bot.computer import turn_texts
from bot.computer.own_errors import Blunder, Blunders, blunders_row
from bot.computer.reviewed_match import entries_to_review
from bot.learn.exercises import Exercise
from bot.locales import Translator
from bot.matches import fair_play
from bot.telegram.screens import Screen, button, keyboard
from bot.text import lines
from engine.verdicts import BLUNDER, ERROR, CubeVerdict
from rendering import Scene
from rules import Call, Play, Played, Situation
from rules.transcript import Entry


class BlunderPress(CallbackData, prefix="bl"):
    match: str
    entry: int
    chosen: str = ""
    call: Call | None = None


async def show_next(visit: Visit) -> None:
    tr, blunders = visit.tr, await visit.tx.load_or_new(Blunders, visit.player.id)
    if blunders.unsolved:
        first = blunders.unsolved[0]
        await press_blunder(visit, BlunderPress(match=first.match, entry=first.entry))
        return
    keys = [button(tr("📜 History"), Go(page=Page.HISTORY)), menu_button(tr)]
    text = tr("You have no unsolved blunders. A match's review finds new ones.")
    visit.show(Screen(text, keyboard(keys)))


async def press_blunder(visit: Visit, press: BlunderPress) -> None:
    blunders = await visit.tx.load_or_new(Blunders, visit.player.id)
    asked = (
        each for each in blunders.unsolved if (each.match, each.entry) == (press.match, press.entry)
    )
    if (blunder := next(asked, None)) is None:
        raise Declined(visit.tr("You have solved that one already."))
    entry = (await entries_to_review(visit.tx, blunder.match))[blunder.entry]
    if why := await fair_play.why_no_analysis(visit.tx, visit.player, entry.before):
        raise Declined(why)
    puzzle, cube = _Puzzle(visit, blunders, blunder, entry.before), blunder.verdict.cube
    if cube and round(cube.cost(_call_of(entry)), 4) >= BLUNDER:
        await puzzle.with_cube(press, cube, entry)
    else:
        await puzzle.with_checkers(press)


def _call_of(entry: Entry) -> Call:
    return Call.ROLL if isinstance(entry.event, Played) else entry.event.call


class _Puzzle:
    def __init__(
        self, visit: Visit, blunders: Blunders, blunder: Blunder, situation: Situation
    ) -> None:
        self.visit, self.blunders, self.blunder = visit, blunders, blunder
        self.tr, self.situation = visit.tr, situation

    async def with_cube(self, press: BlunderPress, cube: CubeVerdict, entry: Entry) -> None:
        tr, situation, seat = self.tr, replace(self.situation, roll=None), entry.event.seat
        scene = scene_of(tr, self.visit.player.preferences, situation, seat)
        calls = (Call.TAKE, Call.PASS) if situation.doubled else (Call.ROLL, Call.DOUBLE)
        if press.call in calls:
            text = turn_texts.cube_text(tr, cube, press.call)
            await self._judge(scene, text, solved=cube.cost(press.call) < ERROR)
            return
        keys = [
            button(choice_text(tr, call).capitalize(), press.model_copy(update={"call": call}))
            for call in calls
        ]
        task = tr("Take or pass?") if situation.doubled else tr("Would you double?")
        text = lines(self._heading(), f"{colour_name(tr, seat)}. {task}")
        show_picture(self.visit, scene, Screen(text, keyboard(keys, [menu_button(tr)])))

    async def with_checkers(self, press: BlunderPress) -> None:
        visit, tr, situation = self.visit, self.tr, self.situation
        if not (
            situation.roll and (exercise := Exercise.at(visit.player, situation, press.chosen))
        ):
            raise visit.stale_button()
        if exercise.play:
            await self._judge_play(exercise, exercise.play)
            return
        rows = exercise.rows(
            lambda chosen: press.model_copy(update={"chosen": chosen}),
            stepwise=visit.player.preferences.stepwise,
            last_row=[menu_button(tr)],
            pressed_row=None if exercise.draft else visit.pressed_row,
        )
        task = tr(
            "{colour} to play {roll}. Find a better move.",
            colour=colour_name(tr, situation.turn),
            roll=roll_text(situation.roll),
        )
        show_picture(visit, exercise.scene(), Screen(lines(self._heading(), task), keyboard(*rows)))

    async def _judge_play(self, exercise: Exercise, play: Play) -> None:
        tr, listed = self.tr, self.blunder.verdict.plays
        plays, chances = turn_texts.plays_of(self.situation, listed), chances_texts(tr, listed)
        own = next((n for n, each in enumerate(plays) if each.result == play.result), None)
        yours = play_text(tr, play.steps) + ("" if own is None else f" · {chances[own]}")
        solved = own is not None and listed[own].cost < ERROR
        text = lines(
            _yours(tr, yours, solved=solved) if own != 0 else "",
            f"{best_text(tr, play_text(tr, plays[0].steps))} · {chances[0]}",
            "" if solved else await turn_texts.why_better(tr, self.situation, plays[0], play),
        )
        await self._judge(replace(exercise, draft=plays[0].steps).scene(), text, solved=solved)

    async def _judge(self, scene: Scene, text: str, *, solved: bool) -> None:
        visit, tr = self.visit, self.tr
        self.blunders.unsolved.remove(self.blunder)
        if not solved:
            self.blunders.unsolved.append(self.blunder)
        visit.tx.save(self.blunders)
        outcome = tr("✅ Solved.") if solved else tr("This one will come back.")
        last_row = [menu_button(tr), *await blunders_row(visit.tx, tr, visit.player.id)]
        show_picture(
            visit, scene, Screen(lines(self._heading(), text, outcome), keyboard(last_row))
        )

    def _heading(self) -> str:
        game = variant_name(self.tr, self.situation.variant)
        return self.tr("🧩 <b>From your match</b>") + f" · {game}"


def _yours(tr: Translator, play: str, *, solved: bool) -> str:
    return tr("👍 Yours: {play}", play=play) if solved else tr("❌ Yours: {play}", play=play)
