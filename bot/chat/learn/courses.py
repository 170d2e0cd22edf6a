"""/learn: a course, one step to a screen."""

from dataclasses import replace
from random import Random

from bot.chat import Page, Visit, menu_button
from bot.chat.coach.computer_screen import UntimedPress
from bot.chat.learn.exercises import Exercise, await_typed_play
from bot.chat.pictures import show_picture
from bot.games import GAMES
from bot.learn.lessons import Lesson, course, lessons_around
from bot.learn.progress import Progress
from bot.telegram.double_taps import with_row_at
from bot.telegram.screens import Press, Row, Screen, blank, button, fitted, web_app
from bot.text import lines, paragraphs
from bot.wording import exercises
from bot.wording.scenes import scene_of
from bot.wording.terms import variant_name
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
    labels = {g: f"{variant_name(tr, g)} · {exercises.course_mark(progress, g)}" for g in GAMES}
    rows = ([button(labels[game], LessonPress(variant=game))] for game in GAMES)
    page = visit.tx.links.on_site("learn")
    visit.answer(
        lines(tr("🎓 <b>Learn to play</b>"), exercises.courses_text(tr)),
        *rows,
        [web_app(tr("👆 Learn by moving checkers"), page)] if page else [],
        [Page.RULES.button(tr("📖 Rules")), menu_button(tr)],
    )


async def press_lesson(visit: Visit, press: LessonPress) -> None:
    progress = await visit.tx.load_or_new(Progress, visit.player.id)
    if (name := press.name or progress.next_lesson(press.variant)) not in course(press.variant):
        raise visit.stale_button()
    step = _Step(visit, press.variant, name, is_new=not press.chosen and press.picked is None)
    if right := (step.quiz if step.lesson.options else step.play)(press):
        progress.note_passed(visit.tx, press.variant, name)
    waiting = (
        None if right or step.lesson.options else LessonPress(variant=press.variant, name=name)
    )
    await_typed_play(visit.tx, visit.player.id, waiting)


class _Step:
    """One step of a course on screen. Each kind of task shows what a press did, and returns whether
    it was right."""

    def __init__(self, visit: Visit, variant: Variant, name: str, *, is_new: bool) -> None:
        self.visit, self.tr, self.variant, self.name = visit, visit.tr, variant, name
        self.is_new, (self.earlier, self.later) = is_new, lessons_around(variant, name)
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
        if (exercise.play or passing) and lesson.accepts(self.variant, exercise.play):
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
        taught = " ".join(each(tr) for each in (lesson.text, lesson.in_chat) if each)
        text = lines(f"❌ {correction}" if correction else taught, f"👉 <b>{lesson.task(tr)}</b>")
        pressed = self.visit.pressed_row
        if self.is_new and pressed and pressed <= len(rows):  # or a second tap would answer it
            names = [*course(self.variant)]
            progress = blank(f"{names.index(self.name) + 1} / {len(names)}")
            rows = with_row_at(pressed - 1, [progress], rows)
        self._show(scene, text, rows, undo)
        return False

    def _praise(self, scene: Scene) -> bool:
        tr, later = self.tr, self.later
        text = tr("✅ Right.") + " " + self.lesson.right(tr)
        if later:
            key = button(tr("Next ›"), LessonPress(variant=self.variant, name=later), "primary")
        else:
            text = paragraphs(text, exercises.course_end_text(tr))
            first_game = UntimedPress(level=Level.BEGINNER, length=1, variant=self.variant)
            key = button(tr("🤖 Play a game"), first_game, "success")
        self._show(scene, text, [[key]])
        return True

    def _show(self, scene: Scene, text: str, rows: list[Row], undo: Row = ()) -> None:
        tr = self.tr
        heading = f"<b>{exercises.lesson_heading(tr, self.variant, self.name)}</b>"
        back = [Page.LEARN.button(tr("‹ Courses"))]
        if self.earlier:
            earlier = LessonPress(variant=self.variant, name=self.earlier)
            back.insert(0, button(tr("‹ Back"), earlier))
        show_picture(self.visit, scene, Screen.of(lines(heading, text), *rows, [*undo, *back]))

    def _press(self, chosen: str = "", picked: int | None = None) -> LessonPress:
        return LessonPress(variant=self.variant, name=self.name, chosen=chosen, picked=picked)
