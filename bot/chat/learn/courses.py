"""/learn: a course, one step to a screen."""

from dataclasses import replace
from random import Random

from bot.chat import Page, Visit, menu_button
from bot.chat.coach.computer_screen import UntimedPress
from bot.chat.learn.exercises import Exercise
from bot.chat.pictures import show_picture
from bot.games import GAMES
from bot.learn.lessons import Lesson, course
from bot.learn.progress import Progress
from bot.telegram.double_taps import with_row_at
from bot.telegram.screens import Press, Row, Screen, blank, button, fitted
from bot.text import lines, paragraphs
from bot.wording.scenes import scene_of
from bot.wording.terms import variant_label, variant_name
from engine.verdicts import Level
from rendering import Scene
from rules import Seat, Variant

_NO_MOVE = "-"


class LessonPress(Press, prefix="l"):
    """A lesson's button. `chosen` is the play so far, and `picked` numbers a trap or an option."""

    variant: Variant
    name: str = ""
    chosen: str = ""
    picked: int | None = None


async def show_courses(visit: Visit) -> None:
    tr, progress = visit.tr, await visit.tx.load_or_new(Progress, visit.player.id)
    rows: list[Row] = []
    for game in GAMES:
        done, total = len(course(game).keys() & progress.passed.get(game, [])), len(course(game))
        mark = "✅" if done == total else f"{done}/{total}"
        rows.append([button(f"{variant_name(tr, game)} · {mark}", LessonPress(variant=game))])
    text = tr(
        "🎓 <b>Learn to play</b>\n"
        "A course takes under ten minutes. Long nardy is a race where you block each other's way. "
        "In short nardy checkers are also hit. A sprint is its quickest form."
    )
    visit.answer(text, *rows, [Page.RULES.button(tr("📖 Rules")), menu_button(tr)])


async def press_lesson(visit: Visit, press: LessonPress) -> None:
    progress, lessons = await visit.tx.load_or_new(Progress, visit.player.id), course(press.variant)
    passed = progress.passed.setdefault(press.variant, [])
    name = press.name or next((each for each in lessons if each not in passed), next(iter(lessons)))
    if name not in lessons:
        raise visit.stale_button()
    step = _Step(visit, press.variant, name, is_new=not press.chosen and press.picked is None)
    if (step.quiz if step.lesson.options else step.play)(press) and name not in passed:
        passed.append(name)
        visit.tx.save(progress)


class _Step:
    """One step of a course on screen. Each kind of task shows what a press did, and returns whether
    it was right."""

    def __init__(self, visit: Visit, variant: Variant, name: str, *, is_new: bool) -> None:
        self.visit, self.tr, self.variant, self.name = visit, visit.tr, variant, name
        self.is_new, self.names = is_new, list(course(variant))
        self.number = self.names.index(name)
        self.lesson: Lesson = course(variant)[name]
        self.situation = self.lesson.situation(variant)

    def quiz(self, press: LessonPress) -> bool:
        tr, lesson = self.tr, self.lesson
        scene = scene_of(tr, self.visit.player.preferences, self.situation, Seat.WHITE)
        values = dict(enumerate(option.value for option in lesson.options))
        if press.picked is not None and values.get(press.picked) == lesson.answer:
            return self._praise(scene)
        keys = (
            button(o(tr) or o.value, self._press(picked=n)) for n, o in enumerate(lesson.options)
        )
        wrong = lesson.wrong(tr) if lesson.wrong and press.picked is not None else ""
        return self._ask(scene, fitted(keys), wrong)

    def play(self, press: LessonPress) -> bool:
        tr, lesson, passing = self.tr, self.lesson, press.chosen == _NO_MOVE
        exercise = Exercise.at(self.visit.player, self.situation, "" if passing else press.chosen)
        if exercise is None:
            raise self.visit.stale_button()
        if (exercise.play and lesson.goal.met_by(exercise.play)) or (
            passing and not exercise.legal.plays
        ):
            return self._praise(exercise.scene())
        reasons = {n: trap(tr) for n, trap in enumerate(lesson.traps)}
        correction = "" if press.picked is None else reasons.get(press.picked, "")
        if exercise.play:
            exercise, correction = (
                replace(exercise, draft=()),
                lesson.wrong(tr) if lesson.wrong else "",
            )
        *rows, undo = exercise.rows(lambda chosen: self._press(chosen=chosen), stepwise=False)
        if lesson.traps:
            keys = [key for row in rows for key in row] or [
                button(tr("No move"), self._press(_NO_MOVE), "success")
            ]
            for n, trap in enumerate(lesson.traps):
                label = (
                    trap.play.replace("/", "→").replace("bar", tr("bar")).replace("off", tr("off"))
                )
                keys.append(button(label, self._press(picked=n), "success"))
            # Where a trap stands must not give it away.
            Random(self.name).shuffle(keys)
            rows = fitted(keys)
        return self._ask(exercise.scene(), rows, correction, undo)

    def _ask(self, scene: Scene, rows: list[Row], correction: str, undo: Row = ()) -> bool:
        """Show the task. A correction replaces the lesson's text, to keep the board in view."""
        tr, lesson = self.tr, self.lesson
        text = lines(
            f"❌ {correction}" if correction else lesson.text(tr), f"👉 <b>{lesson.task(tr)}</b>"
        )
        pressed = self.visit.pressed_row
        if self.is_new and pressed and pressed <= len(rows):  # or a second tap would answer it
            progress = blank(f"{self.number + 1} / {len(self.names)}")
            rows = with_row_at(pressed - 1, [progress], rows)
        self._show(scene, text, rows, undo)
        return False

    def _praise(self, scene: Scene) -> bool:
        tr, later = self.tr, self.names[self.number + 1 :]
        text = tr("✅ Right.") + " " + self.lesson.right(tr)
        if later:
            key = button(tr("Next ›"), LessonPress(variant=self.variant, name=later[0]), "primary")
        else:
            text = paragraphs(
                text, tr("That is all you need. Try a game against the easiest computer!")
            )
            first_game = UntimedPress(level=Level.BEGINNER, length=1, variant=self.variant)
            key = button(tr("🤖 Play a game"), first_game, "success")
        self._show(scene, text, [[key]])
        return True

    def _show(self, scene: Scene, text: str, rows: list[Row], undo: Row = ()) -> None:
        tr = self.tr
        heading = f"<b>{variant_label(tr, self.variant)} · {self.number + 1}/{len(self.names)}</b>"
        back = [Page.LEARN.button(tr("‹ Courses"))]
        if self.number:
            earlier = LessonPress(variant=self.variant, name=self.names[self.number - 1])
            back.insert(0, button(tr("‹ Back"), earlier))
        show_picture(self.visit, scene, Screen.of(lines(heading, text), *rows, [*undo, *back]))

    def _press(self, chosen: str = "", picked: int | None = None) -> LessonPress:
        return LessonPress(variant=self.variant, name=self.name, chosen=chosen, picked=picked)
