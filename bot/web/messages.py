"""What a page may send."""

from typing import Annotated, Any, Literal, TypeAlias

from pydantic import BaseModel, Field

from rules import Step

Json: TypeAlias = dict[str, Any]
_Point = Annotated[int, Field(ge=1, le=25)]
_Die = Annotated[int, Field(ge=1, le=6)]


class Hello(BaseModel):
    """The first message on a socket."""

    path: str = Field(max_length=100)
    launch: str = ""
    language: str = Field(default="", max_length=35)


class PageAction(BaseModel):
    action: Literal[
        "here", "away", "shown", "throw", "draft", "why", "replay", "ping", "fetched",
        "say", "move", "resign", "auto_roll", "resume", "cancel", "hint", "take_back", "rematch",
        "phrase", "hear", "contrast", "mirror",
    ]  # fmt: skip
    decision: int = 0
    value: str = Field(default="", max_length=20)
    steps: tuple[tuple[_Point, _Die], ...] = Field(default=(), max_length=4)
    source: _Point = 1
    die: _Die | None = None

    @property
    def play(self) -> tuple[Step, ...]:
        return tuple(Step(*step) for step in self.steps)


def page_button(
    label: str, action: str, value: object = "", style: str = "", ask: str = ""
) -> Json:
    """A button that sends an action. With `ask`, the page puts that question first."""
    return {"label": label, "action": action, "value": str(value), "style": style, "ask": ask}
