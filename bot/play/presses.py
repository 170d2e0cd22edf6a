"""What the buttons of this feature send back."""

from enum import StrEnum

from aiogram.filters.callback_data import CallbackData

from rules import Variant


class Act(StrEnum):
    SAY = "say"
    DRAFT = "draft"
    MOVE = "move"
    CLOCK = "clock"
    PANEL = "panel"
    RESIGN = "resign"
    CONFIRM_RESIGN = "resigned"
    LEAVE = "leave"
    REMATCH = "again"


class TablePress(CallbackData, prefix="t"):
    """Names the match, the decision and the whole choice so far."""

    table: str
    decision: int
    act: Act
    choice: str = ""


class NewInvite(CallbackData, prefix="new"):
    variant: Variant
    length: int


class CancelInvite(CallbackData, prefix="cancel"):
    token: str


class AcceptInvite(CallbackData, prefix="accept"):
    token: str
