"""What the club's buttons send back."""

import re
from enum import StrEnum

from aiogram.filters.callback_data import CallbackData

from bot.telegram.double_taps import irreversible


class SchedulePage(CallbackData, prefix="sched"):
    number: int


class EventAction(StrEnum):
    OPEN = "open"
    JOIN = "join"
    LEAVE = "leave"
    CALENDAR = "ics"
    REMIND = "remind"
    TOURNAMENT = "run"


class EventPress(CallbackData, prefix="e"):
    wish: EventAction
    id: str


class Scope(StrEnum):
    """Which events a subscriber hears of. A game's scope also covers their own sign-ups."""

    MINE = "mine"
    ALL = "all"
    LONG = "long"
    SHORT = "short"
    SPRINT = "sprint"


class RemindPress(CallbackData, prefix="rem"):
    """Chooses a scope, switches a lead on or off, or with neither stops reminders."""

    scope: Scope | None = None
    lead: int | None = None
    on: bool = True


class StopReminders(CallbackData, prefix="quiet"):
    """The button under a reminder that unsubscribes, and leaves that message as it is."""


class ManageAction(StrEnum):
    MANAGE = "manage"
    EDIT = "edit"
    MOVE = "move"
    CANCEL = "cancel"
    CONFIRM_CANCEL = "cancelled"
    REINSTATE = "reinstate"
    WRITE = "write"
    LIST = "list"
    CSV = "csv"
    RUN = "run"


class ManagePress(CallbackData, prefix="org"):
    order: ManageAction
    id: str
    series: bool = False


class Field(StrEnum):
    """The fields of an event, in the order in which they are asked for."""

    TITLE = "title"
    START = "start"
    GAME = "game"
    VENUE = "venue"
    FEE = "fee"
    PLACES = "places"
    NOTE = "note"
    WEEKLY = "weekly"


class DraftAction(StrEnum):
    ASK = "ask"
    SET = "set"
    REVIEW = "review"
    SAVE = "save"
    DISCARD = "discard"


class DraftPress(CallbackData, prefix="draft"):
    stroke: DraftAction
    token: str
    field: Field | None = None
    value: str = ""


class SendLetter(CallbackData, prefix="mail"):
    token: str


class ApplyImport(CallbackData, prefix="import"):
    token: str


def sign_up_line(data: str) -> str | None:
    """The event whose list a press changes, if it does. Such presses wait in one line."""
    found = re.fullmatch(r"e:(?:join|leave):([\w-]+)", data, re.ASCII)
    return found[1] if found else None


irreversible(EventPress, lambda press: press.wish in (EventAction.JOIN, EventAction.LEAVE))
irreversible(
    ManagePress, lambda press: press.order in (ManageAction.CONFIRM_CANCEL, ManageAction.REINSTATE)
)
irreversible(DraftPress, lambda press: press.stroke in (DraftAction.SAVE, DraftAction.DISCARD))
irreversible(SendLetter)
irreversible(ApplyImport)
