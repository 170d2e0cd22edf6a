"""`nardy moves`: the legal plays of positions given as JSON lines."""

import json
from collections.abc import Iterable
from typing import Annotated, TextIO

from pydantic import BaseModel, Field, ValidationError

from rules import LegalPlays, NotationError, Roll, Variant, format_play, format_side, parse_position

Die = Annotated[int, Field(strict=True, ge=1, le=6)]


class Question(BaseModel):
    game: Variant
    mine: str
    theirs: str
    dice: tuple[Die, Die]


def list_plays(line: bytes) -> list[dict[str, str]]:
    question = Question.model_validate_json(line)
    position = parse_position(question.game, question.mine, question.theirs)
    if not all(position):
        raise NotationError("the game is over: a side has no checkers left")
    return [
        {
            "play": format_play(play.steps),
            "mine": format_side(play.result.mine),
            "theirs": format_side(play.result.theirs),
        }
        for play in LegalPlays(question.game, position, Roll(*question.dice)).plays
    ]


def answer_lines(lines: Iterable[bytes], out: TextIO, *, as_json: bool) -> int:
    """Print one line for each question, and return the exit status."""
    status = 0
    for line in lines:
        if not (line := line.removeprefix(b"\xef\xbb\xbf").strip()):
            continue
        try:
            plays = list_plays(line)
        except (ValidationError, NotationError) as error:
            status, cause = 1, _cause(error)
            text = json.dumps({"error": cause}) if as_json else f"error: {cause}"
        else:
            listed = ", ".join(play["play"] for play in plays) or "no legal play"
            text = json.dumps({"plays": plays}) if as_json else listed
        print(text, file=out, flush=True)
    return status


def _cause(error: ValueError) -> str:
    if not isinstance(error, ValidationError):
        return str(error)
    return "; ".join(f"{(e['loc'] or ['line'])[0]}: {e['msg']}" for e in error.errors())
