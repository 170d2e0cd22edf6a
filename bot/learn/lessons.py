"""The courses, as read from `lessons.toml`."""

import tomllib
from functools import cache
from importlib.resources import files

from pydantic import BaseModel, ConfigDict

from bot.locales import Language, Translator
from rules import (
    BySeat,
    Cube,
    Hindrance,
    LegalPlays,
    Play,
    Roll,
    Seat,
    Situation,
    Variant,
    format_play,
    parse_position,
)
from rules.position import OFF

MATCH_LENGTH = 5
"""The length of the match in a step that shows a score."""


class Data(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)


class Words(Data):
    en: str
    ru: str

    def __call__(self, tr: Translator) -> str:
        return self.ru if tr.language is Language.RUSSIAN else self.en


class Trap(Words):
    """A play that the rules forbid, with the reason. It gets a button like any other."""

    play: str


class Option(Words):
    value: str
    en: str = ""
    ru: str = ""


class Goal(Data):
    """What a lesson's play must achieve. Every play that does is right."""

    play: str | None = None
    lands: int | None = None
    makes: int | None = None
    hits: int | None = None
    off: int | None = None

    def met_by(self, play: Play) -> bool:
        return (
            self.play in (None, format_play(play.steps))
            and self.lands in (None, *play.result.mine)
            and (self.makes is None or play.result.mine.count(self.makes) > 1)
            and self.hits in (None, sum(step.hit for step in play.steps))
            and self.off in (None, sum(step.target == OFF for step in play.steps))
        )


class Lesson(Data):
    """One step of a course: a play to find or, if it has options, a question."""

    boards: dict[Variant, tuple[str, str]]
    dice: Roll | None = None
    score: tuple[int, int] | None = None
    doubled: bool = False
    text: Words
    in_chat: Words | None = None
    """A sentence about the buttons, which only the chat adds to the text."""
    task: Words
    right: Words
    wrong: Words | None = None
    goal: Goal = Goal()
    traps: list[Trap] = []
    options: list[Option] = []
    answer: str | None = None
    fact: str | None = None
    hindrance: Hindrance | None = None
    says: dict[str, int] = {}
    """Like the two fields above, a claim that the lesson's words make and a test checks."""

    def accepts(self, variant: Variant, play: Play | None) -> bool:
        """Whether a legal play or, with none, passing the turn is the right answer."""
        if play:
            return self.goal.met_by(play)
        position = self.situation(variant).position
        return self.dice is not None and not LegalPlays(variant, position, self.dice).plays

    def situation(self, variant: Variant) -> Situation:
        position = parse_position(variant, *self.boards[variant])
        if self.score is None:
            return Situation(variant, position, roll=self.dice)
        crawford = MATCH_LENGTH - 1 in self.score
        return Situation(
            variant,
            position.flipped() if self.doubled else position,
            turn=Seat.BLACK if self.doubled else Seat.WHITE,
            cube=None if crawford else Cube(),
            doubled=self.doubled,
            score=BySeat(*self.score),
            length=MATCH_LENGTH,
            crawford=crawford,
        )


class _Book(Data):
    courses: dict[Variant, list[str]]
    steps: dict[str, Lesson]


def read_toml(name: str) -> dict[str, object]:
    return tomllib.loads(files("bot.learn").joinpath(name).read_text(encoding="utf-8"))


@cache
def course(variant: Variant) -> dict[str, Lesson]:
    """A game's lessons by name, in order."""
    book = _Book.model_validate(read_toml("lessons.toml"))
    return {name: book.steps[name] for name in book.courses[variant]}


def lessons_around(variant: Variant, name: str) -> tuple[str | None, str | None]:
    """The steps before and after one."""
    names: list[str | None] = [None, *course(variant), None]
    return names[names.index(name) - 1], names[names.index(name) + 1]
