"""A player's own blunders, which come back as puzzles until they are solved."""

from dataclasses import replace

from bot.chat import Page, Visit, menu_button
from bot.chat.coach.error_rates import blunders_row
from bot.chat.html import HTML
from bot.chat.learn.exercises import Exercise
from bot.chat.pictures import show_picture
from bot.coach import reviews
from bot.coach.own_errors import Blunder, Blunders
from bot.coach.reviewed_match import entries_to_review
from bot.locales import Translator
from bot.matches import fair_play
from bot.telegram.screens import Press, Screen, button
from bot.text import lines
from bot.users.names import colour_name
from bot.wording import verdicts
from bot.wording.advice import best_text, chances_texts, why_better
from bot.wording.scenes import scene_of
from bot.wording.terms import choice_text, play_text, roll_text, variant_name
from engine.verdicts import BLUNDER, ERROR, CubeVerdict
from rendering import Scene
from rules import Call, Play, Played, Situation
from rules.transcript import Entry


class BlunderPress(Press, prefix="bl"):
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
    keys = [Page.HISTORY.button(tr("📜 History")), menu_button(tr)]
    text = tr("You have no unsolved blunders. A match's review finds new ones.")
    visit.answer(text, keys)


async def press_blunder(visit: Visit, press: BlunderPress) -> None:
    blunders = await visit.tx.load_or_new(Blunders, visit.player.id)
    asked = (b for b in blunders.unsolved if (b.match, b.entry) == (press.match, press.entry))
    if (blunder := next(asked, None)) is None:
        raise visit.tr.refusal("You have solved that one already.")
    entry = (await entries_to_review(visit.tx, blunder.match))[blunder.entry]
    await fair_play.require_allowed(visit, entry.before)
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
            text = verdicts.cube_text(tr, HTML, cube, press.call)
            await self._judge(scene, text, solved=cube.cost(press.call) < ERROR)
            return
        keys = [button(choice_text(tr, call).capitalize(), press.but(call=call)) for call in calls]
        task = tr("Take or pass?") if situation.doubled else tr("Would you double?")
        text = lines(self._heading(), f"{colour_name(tr, seat)}. {task}")
        show_picture(self.visit, scene, Screen.of(text, keys, [menu_button(tr)]))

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
            lambda chosen: press.but(chosen=chosen),
            stepwise=visit.player.preferences.stepwise,
            last_row=[menu_button(tr)],
            pressed_row=visit.pressed_row,
        )
        colour, roll = colour_name(tr, situation.turn), roll_text(situation.roll)
        task = tr("{colour} to play {roll}. Find a better move.", colour=colour, roll=roll)
        show_picture(visit, exercise.scene(), Screen.of(lines(self._heading(), task), *rows))

    async def _judge_play(self, exercise: Exercise, play: Play) -> None:
        tr, listed = self.tr, self.blunder.verdict.plays
        plays, chances = (
            reviews.plays_of(self.situation, listed),
            chances_texts(tr, self.situation, listed),
        )
        own = next((n for n, each in enumerate(plays) if each.result == play.result), None)
        yours = play_text(tr, play.steps) + ("" if own is None else f" · {chances[own]}")
        solved = own is not None and listed[own].cost < ERROR
        text = lines(
            _yours(tr, yours, solved=solved) if own != 0 else "",
            f"{best_text(tr, HTML, play_text(tr, plays[0].steps))} · {chances[0]}",
            "" if solved else await why_better(tr, self.situation, plays[0], play),
        )
        await self._judge(replace(exercise, draft=plays[0].steps).scene(), text, solved=solved)

    async def _judge(self, scene: Scene, text: str, *, solved: bool) -> None:
        visit, tr = self.visit, self.tr
        self.blunders.note_attempt(visit.tx, self.blunder, solved=solved)
        outcome = tr("✅ Solved.") if solved else tr("This one will come back.")
        last_row = [menu_button(tr), *await blunders_row(visit.tx, tr, visit.player.id)]
        show_picture(visit, scene, Screen.of(lines(self._heading(), text, outcome), last_row))

    def _heading(self) -> str:
        game = variant_name(self.tr, self.situation.variant)
        return self.tr("🧩 <b>From your match</b>") + f" · {game}"


def _yours(tr: Translator, play: str, *, solved: bool) -> str:
    return tr("👍 Yours: {play}", play=play) if solved else tr("❌ Yours: {play}", play=play)
