"""A course on the touch board, one step to a page."""

from bot.coach.computer_matches import play_first_game
from bot.learn.lessons import Lesson, course, lessons_around
from bot.learn.progress import Progress
from bot.links import PageKind
from bot.text import lines
from bot.web import study
from bot.web.documents import Documents, no_such_page
from bot.web.messages import Json
from bot.web.page_visit import PageVisit, Redirect, State
from bot.web.study import MARKED, marked
from bot.wording import exercises
from rules import Play, Seat, Variant

_GAME = f"{{game:{'|'.join(Variant)}}}"


def add_pages(on: Documents) -> None:
    on.page(f"learn/{_GAME}", _go_on)
    on.page(
        f"learn/{_GAME}/{{step}}",
        study.framed(_show, lambda tr: tr("Learn to play")),
        answer=_answer,
        play=_play_first_game,
    )


async def _go_on(visit: PageVisit) -> Redirect:
    progress = await visit.tx.load_or_new(Progress, visit.player.id)
    return Redirect(f"{visit.path}/{progress.next_lesson(Variant(visit.params['game']))}")


async def _show(visit: PageVisit) -> State:
    return _Step(visit).question()


async def _answer(visit: PageVisit) -> State:
    step = _Step(visit)
    lesson, play = step.lesson, None
    if visit.typed("steps"):
        play = study.posted_play(visit, step.situation)
    right = visit.typed("picked") == lesson.answer if lesson.options else None
    if not (lesson.accepts(step.variant, play) if right is None else right):
        return step.question(correcting=True)
    await visit.enrol()
    progress = await visit.tx.load_or_new(Progress, visit.player.id)
    progress.note_passed(visit.tx, step.variant, step.name)
    return step.praise(play)


async def _play_first_game(visit: PageVisit) -> Redirect:
    await visit.enrol()
    table = await play_first_game(visit, Variant(visit.params["game"]))
    return Redirect(visit.tx.links.path(PageKind.MATCH, table.id))


class _Step:
    def __init__(self, visit: PageVisit) -> None:
        self.visit, self.tr = visit, visit.tr
        self.variant, self.name = Variant(visit.params["game"]), visit.params["step"]
        if self.name not in course(self.variant):
            raise no_such_page(visit.tr)
        self.lesson: Lesson = course(self.variant)[self.name]
        self.situation = self.lesson.situation(self.variant)
        paths = (each and self._path(each) for each in lessons_around(self.variant, self.name))
        self.earlier, self.later = paths

    def question(self, *, correcting: bool = False) -> State:
        tr, lesson = self.tr, self.lesson
        buttons = [study.action(o(tr) or o.value, "answer", picked=o.value) for o in lesson.options]
        if not lesson.options and lesson.accepts(self.variant, None):
            buttons = [study.action(tr("No move"), "answer")]
        taught = f"❌ {lesson.wrong(tr)}" if correcting and lesson.wrong else lesson.text(tr)
        return self._state(
            lines(marked(taught), f"👉 {MARKED.name(lesson.task(tr))}"),
            buttons,
            moving=None if lesson.options else study.moving_state(self.situation),
            outcome="wrong" if correcting else None,
        )

    def praise(self, play: Play | None) -> State:
        tr = self.tr
        text = f"{MARKED.name(tr('✅ Right.'))} {marked(self.lesson.right(tr))}"
        if self.later:
            onward = study.link(tr("Next ›"), self.later, "primary")
        else:
            text = lines(text, exercises.course_end_text(tr))
            onward = study.action(tr("🤖 Play a game"), "play", "primary")
        plays = [study.shown_play("", play.steps, "good")] if play else []
        return self._state(text, [onward], plays=plays, outcome="right")

    def _state(self, text: str, buttons: list[Json], **more: object) -> State:
        heading = exercises.lesson_heading(self.tr, self.variant, self.name)
        return State(
            study.table_state(self.visit.player, heading, Seat.WHITE, self.situation.length),
            **study.situation_state(self.situation),
            type="task",
            text=text,
            buttons=buttons,
            around={"earlier": self.earlier, "later": self.later},
            **more,
        )

    def _path(self, name: str) -> str:
        return f"/app/learn/{self.variant}/{name}"
