"""`nardy moves` and `nardy hint`: the plays of positions given as JSON lines."""

import json
from typing import Annotated, Literal, TypeAlias

from pydantic import BaseModel, Field

from bot.engines import engine_problem
from bot.ops.json_lines import answer_lines
from rules import BySeat, Cube, LegalPlays, Play, Position, Roll, Seat, Situation, Variant
from rules.ids import check_situation
from rules.notation import NotationError, format_play, format_side, parse_position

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


def moves(*, as_json: bool) -> int:
    return answer_lines(lambda line: _text(_listed(line), as_json), as_json=as_json)


def hint(*, as_json: bool) -> int:
    return answer_lines(lambda line: _text(_ranked(line), as_json), as_json=as_json)


def _text(plays: list[Described], as_json: bool) -> str:
    listed = ", ".join(str(play["play"]) for play in plays) or "no legal play"
    return json.dumps({"plays": plays}) if as_json else listed


def _listed(line: bytes) -> list[Described]:
    question = Question.model_validate_json(line)
    plays = LegalPlays(question.game, _position(question), Roll(*question.dice)).plays
    return [_described(play) for play in plays]


def _ranked(line: bytes) -> list[Described]:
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
