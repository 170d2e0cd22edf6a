"""`nardy moves` and `nardy hint`: the plays of positions given as JSON lines."""

import json
from collections.abc import Callable, Iterable
from typing import Annotated, Literal, TextIO, TypeAlias

from pydantic import BaseModel, Field, ValidationError

from bot.engine_jobs.availability import engine_problem
from rules import (
    BySeat,
    Cube,
    LegalPlays,
    NotationError,
    Play,
    Position,
    Roll,
    Seat,
    Situation,
    Variant,
    format_play,
    format_side,
    parse_position,
)
from rules.ids import check_situation

Die = Annotated[int, Field(strict=True, ge=1, le=6)]
Points = Annotated[int, Field(strict=True, ge=0)]
Described: TypeAlias = dict[str, str | float]


class Question(BaseModel):
    game: Variant
    mine: str
    theirs: str
    dice: tuple[Die, Die]


class MatchQuestion(Question):
    """A position with its score. With no length, it is judged as a single cubeless game."""

    length: Annotated[int, Field(strict=True, ge=0, le=64)] = 0
    score: tuple[Points, Points] = (0, 0)
    cube: Literal[1, 2, 4, 8, 16, 32, 64] = 1
    cube_owner: Literal["mine", "theirs"] | None = None
    crawford: bool = False


def list_plays(line: bytes) -> list[Described]:
    question = Question.model_validate_json(line)
    plays = LegalPlays(question.game, _position(question), Roll(*question.dice)).plays
    return [_described(play) for play in plays]


def rank_plays(line: bytes) -> list[Described]:
    question = MatchQuestion.model_validate_json(line)
    if not question.length and (any(question.score) or question.cube > 1 or question.crawford):
        raise NotationError("a score, a cube or the Crawford game needs the match's length")
    owner = {"mine": Seat.WHITE, "theirs": Seat.BLACK, None: None}[question.cube_owner]
    situation = Situation(
        question.game,
        _position(question),
        roll=Roll(*question.dice),
        cube=Cube(question.cube, owner) if question.length else None,
        score=BySeat(*question.score),
        length=question.length,
        crawford=question.crawford,
    )
    if problem := engine_problem(question.game):
        raise NotationError(f"the engine for {question.game} cannot load: {problem}")
    from engine.judges import judge_of

    ranked = judge_of(question.game).rank(check_situation(situation))
    return [_described(each.play) | {"equity": round(each.equity, 4)} for each in ranked]


def _position(question: Question) -> Position:
    position = parse_position(question.game, question.mine, question.theirs)
    if not all(position):
        raise NotationError("the game is over: a side has no checkers left")
    return position


def _described(play: Play) -> Described:
    mine, theirs = map(format_side, play.result)
    return {"play": format_play(play.steps), "mine": mine, "theirs": theirs}


def answer_lines(
    lines: Iterable[bytes],
    out: TextIO,
    answer: Callable[[bytes], list[Described]],
    *,
    as_json: bool,
) -> int:
    """Print one line for each question, and return the exit status."""
    status = 0
    for line in lines:
        if not (line := line.removeprefix(b"\xef\xbb\xbf").strip()):
            continue
        try:
            plays = answer(line)
        except (ValidationError, NotationError) as error:
            status, cause = 1, error_cause(error)
            text = json.dumps({"error": cause}) if as_json else f"error: {cause}"
        else:
            listed = ", ".join(str(play["play"]) for play in plays) or "no legal play"
            text = json.dumps({"plays": plays}) if as_json else listed
        print(text, file=out, flush=True)
    return status


def error_cause(error: ValueError) -> str:
    if not isinstance(error, ValidationError):
        return str(error)
    return "; ".join(f"{(e['loc'] or ['line'])[0]}: {e['msg']}" for e in error.errors())
