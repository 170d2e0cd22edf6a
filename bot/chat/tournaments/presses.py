"""What the buttons of tournaments and seasons send back."""

import re
from enum import StrEnum
from typing import TypeAlias

from aiogram.types import InlineKeyboardButton

from bot.telegram.screens import Press, Style, button
from bot.tournaments.context import TournamentContext
from bot.tournaments.record import Outcome, Pairing, Round, Tournament
from rules import Variant
from rules.tournaments import System

LINK_PREFIX = "tn"


class PlayerAction(StrEnum):
    OPEN = "open"
    OWN_MATCH = "own"
    STANDINGS = "table"
    BRACKET = "tree"
    ENTRANTS = "who"
    ROUND = "round"
    FILE = "csv"
    CHECK_IN = "in"
    APPLY = "apply"
    PICK_SCORE = "pick"
    REPORT = "report"
    DISPUTE = "no"
    ASK_TO_WITHDRAW = "leave"
    WITHDRAW = "left"
    REJOIN = "back"
    JOIN = "join"
    PAUSE = "pause"
    LEAVE_CUP = "out"
    START_CUP = "start"
    CANCEL_CUP = "off"
    CHILDREN = "kids"
    ENTER_CHILD = "kid"


class OrganiserAction(StrEnum):
    PANEL = "panel"
    MORE = "more"
    CREATE = "new"
    DELETE = "delete"
    FORMAT = "format"
    ASK_SETTING = "ask"
    SET = "set"
    ENTRANTS = "who"
    ENTRANT = "one"
    ADD = "add"
    ADD_KNOWN = "known"
    ANSWER = "answer"
    REQUESTS = "asks"
    ADMIT = "admit"
    ADMIT_APART = "apart"
    ADMIT_AS = "as"
    DECLINE = "decline"
    TELL_APART = "two"
    MERGE = "merge"
    MARK = "mark"
    CHECK_IN_ALL = "all"
    RENAME = "name"
    LINK = "link"
    ASK_TO_UNJOIN = "part"
    UNJOIN = "parted"
    ASK_TO_REMOVE = "rm"
    REMOVE = "removed"
    REJOIN = "back"
    DRAW = "draw"
    SWAP = "swap"
    PUBLISH = "go"
    ASK_TO_TAKE_BACK = "undo"
    TAKE_BACK = "undone"
    ASK_TO_FINISH = "end"
    FINISH = "ended"
    REOPEN = "reopen"
    OPEN_CHECK_IN = "call"
    ASK_TO_START = "start"
    START = "started"
    PAUSE = "pause"
    RESULTS = "results"
    TABLE = "table"
    PICK_SCORE = "pick"
    RESULT = "result"
    CORRECT = "fix"
    CORRECT_AND_REOPEN = "refix"
    CORRECT_AND_KEEP = "kept"
    ASK_TO_CLEAR = "clear"
    CLEAR = "cleared"


AnyAction: TypeAlias = PlayerAction | OrganiserAction


class TournamentPress(Press, prefix="tn"):
    """A player's button. `round` is a round's id, and `n` a table, a page or a person."""

    action: PlayerAction
    id: str
    round: int = 0
    n: int = 0
    value: str = ""

    irreversible = (
        PlayerAction.CHECK_IN,
        PlayerAction.APPLY,
        PlayerAction.REPORT,
        PlayerAction.DISPUTE,
        PlayerAction.WITHDRAW,
        PlayerAction.REJOIN,
        PlayerAction.ENTER_CHILD,
        PlayerAction.JOIN,
        PlayerAction.PAUSE,
    )


class OrganiserPress(Press, prefix="td"):
    """An organiser's button, with the same fields as a player's."""

    action: OrganiserAction
    id: str
    round: int = 0
    n: int = 0
    value: str = ""

    irreversible = (
        OrganiserAction.ANSWER,
        OrganiserAction.ADMIT,
        OrganiserAction.ADMIT_APART,
        OrganiserAction.ADMIT_AS,
        OrganiserAction.DECLINE,
        OrganiserAction.MERGE,
        OrganiserAction.TELL_APART,
        OrganiserAction.UNJOIN,
        OrganiserAction.CHECK_IN_ALL,
        OrganiserAction.REMOVE,
        OrganiserAction.REJOIN,
        OrganiserAction.PUBLISH,
        OrganiserAction.TAKE_BACK,
        OrganiserAction.FINISH,
        OrganiserAction.REOPEN,
        OrganiserAction.OPEN_CHECK_IN,
        OrganiserAction.START,
        OrganiserAction.PAUSE,
        OrganiserAction.RESULT,
        OrganiserAction.CORRECT,
        OrganiserAction.CORRECT_AND_REOPEN,
        OrganiserAction.CORRECT_AND_KEEP,
        OrganiserAction.CLEAR,
    )

    def is_irreversible(self) -> bool:
        deleting = self.action is OrganiserAction.DELETE and bool(self.value)
        return deleting or super().is_irreversible()


class CupPress(Press, prefix="cup"):
    """A button of /cup's choices. One that names a system opens the cup."""

    game: Variant
    host: int
    """Whose choices they are, or 0 if anyone's."""
    system: System | None = None


class PastPage(Press, prefix="tnpast"):
    number: int


class OwnPage(Press, prefix="tnown"):
    number: int


class LinkPress(Press, prefix="tnme"):
    token: str

    irreversible = True


class ParentPress(Press, prefix="tnkid"):
    token: str

    irreversible = True


class SeasonAction(StrEnum):
    TABLE = "table"
    RATINGS = "ratings"
    NEW = "new"
    ASK_TO_DELETE = "delete"
    DELETE = "deleted"


class SeasonPress(Press, prefix="season"):
    action: SeasonAction = SeasonAction.TABLE
    season: int = 0
    """The season's id, or 0 for the present one."""
    game: Variant | None = None
    page: int = 0

    irreversible = (SeasonAction.DELETE,)


def press_of(
    action: AnyAction, event_id: str, round_id: int = 0, n: int = 0, value: str = ""
) -> Press:
    if isinstance(action, PlayerAction):
        return TournamentPress(action=action, id=event_id, round=round_id, n=n, value=value)
    return OrganiserPress(action=action, id=event_id, round=round_id, n=n, value=value)


def key(
    label: str,
    tournament: Tournament,
    action: AnyAction,
    round_id: int = 0,
    n: int = 0,
    value: str = "",
    style: Style | None = None,
) -> InlineKeyboardButton:
    return button(label, press_of(action, tournament.id, round_id, n, value), style)


def outcome_code(pairing: Pairing, outcome: Outcome) -> str:
    """An outcome in a button: the pairing's changes so far, the winner, and the loser's points."""
    points = "" if outcome.points is None else outcome.points
    return f"{pairing.changes}.{outcome.winner or 0}.{points}"


def outcome_press(
    context: TournamentContext,
    played: Round,
    pairing: Pairing,
    outcome: Outcome,
    action: AnyAction = OrganiserAction.RESULT,
) -> Press:
    table, code = pairing.table, outcome_code(pairing, outcome)
    return press_of(action, context.tournament.id, played.id, table, code)


def read_outcome(code: str, pairing: Pairing, length: int) -> tuple[int, Outcome] | None:
    """The changes and the outcome that a button holds, if that can be this pairing's."""
    if not (found := re.fullmatch(r"(\d+)\.(\d+)\.(\d*)", code, re.ASCII)):
        return None
    outcome = Outcome(int(found[2]) or None, int(found[3]) if found[3] else None)
    return (int(found[1]), outcome) if pairing.allows(outcome, length) else None


def tournament_line(data: str) -> str | None:
    """The tournament that a player's press changes, if it does. Such presses wait in one line."""
    found = re.match(r"tn:(?:in|report|apply|join|pause):([\w-]+):", data, re.ASCII)
    return found[1] if found else None
