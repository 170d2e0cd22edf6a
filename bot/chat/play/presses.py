"""What the buttons of this feature send back."""

from enum import StrEnum

from bot.matches.lobby.match_setup import Setup
from bot.telegram.screens import Press
from rules import Tempo, Variant


class BoardAction(StrEnum):
    SAY = "say"
    DRAFT = "draft"
    MOVE = "move"
    CLOCK = "clock"
    PANEL = "panel"
    RESIGN = "resign"
    CONFIRM_RESIGN = "resigned"
    LEAVE = "leave"
    REMATCH = "again"
    AUTO_ROLL = "auto"
    RESUME = "resume"
    PHRASE = "phrase"
    HINT = "hint"
    TAKE_BACK = "back"
    HELP = "help"
    DICE = "dice"
    TALK = "talk"
    """Shows the set phrases or, with a choice, says one."""
    AFTERWARDS = "after"
    """Shows all of a finished board's buttons or, with no choice, its first few again."""
    GIVE_UP = "giveup"
    """Brings the board with the question whether to resign."""


ANSWERS = (BoardAction.SAY, BoardAction.DRAFT, BoardAction.MOVE)
"""The actions that answer the question which a match is asking."""


ACCEPTING = "yes"
"""The choice of a Rematch button that answers an offer."""


class TablePress(Press, prefix="t"):
    """A button of a board. It names the match, the decision and the whole choice so far."""

    table: str
    decision: int
    action: BoardAction
    choice: str = ""

    irreversible = (
        BoardAction.SAY,
        BoardAction.MOVE,
        BoardAction.CONFIRM_RESIGN,
        BoardAction.LEAVE,
        BoardAction.REMATCH,
        BoardAction.AUTO_ROLL,
        BoardAction.RESUME,
        BoardAction.TAKE_BACK,
    )

    def is_irreversible(self) -> bool:
        return bool(self.choice) if self.action is BoardAction.TALK else super().is_irreversible()


def is_move(data: str) -> bool:
    prefix, *fields = data.split(TablePress.__separator__)
    return prefix == TablePress.__prefix__ and len(fields) > 2 and fields[2] in ANSWERS


class ShowBoard(Press, prefix="show"):
    table: str


class PlanAction(StrEnum):
    """What to do with the setup that a button carries."""

    EDIT = "edit"
    QUICK = "quick"
    """Invite a friend from the menu, without changing what /play remembers."""
    INVITE = "invite"
    FIND = "find"
    SEEK = "seek"
    """Search from the lobby, without changing what /play remembers."""
    RECENT = "recent"
    CHALLENGE = "dare"


class PlanPress(Press, prefix="p"):
    action: PlanAction
    variant: Variant
    length: int
    tempo: Tempo
    cube: bool
    rated: bool
    person: int = 0
    """Whom to challenge; in a group, whose screen it is."""

    irreversible = (PlanAction.FIND, PlanAction.SEEK, PlanAction.CHALLENGE)

    @classmethod
    def of(cls, setup: Setup, action: PlanAction, person: int = 0) -> "PlanPress":
        return cls(action=action, person=person, **vars(setup))

    @property
    def setup(self) -> Setup:
        return Setup(self.variant, self.length, self.tempo, self.cube, self.rated)


class AimedPlanPress(PlanPress, prefix="pa"):
    """A button of a screen that names the opponent."""

    aim: str
    """The opponent's key in the player's `LastPlan`."""


class InviteAction(StrEnum):
    ACCEPT = "accept"
    CANCEL = "cancel"
    """The host withdraws the invite, or the one who was challenged declines it."""
    MUTE = "mute"
    SHOW = "show"
    QR_CODE = "qr"


class InvitePress(Press, prefix="i"):
    action: InviteAction
    token: str

    irreversible = (InviteAction.ACCEPT, InviteAction.CANCEL, InviteAction.MUTE)


class LobbyAction(StrEnum):
    TAKE = "take"
    PICK = "pick"
    """Show the games to search for or, with a ticket, to ask that player for."""
    ASK = "ask"
    CANCEL = "cancel"
    ALL = "all"
    COME = "come"
    LEAVE = "leave"
    STOP = "stop"
    """Remove a group's list."""


class LobbyPress(Press, prefix="lobby"):
    action: LobbyAction
    subject: str = ""
    """A search's token, or the ticket of a player who is here."""
    game: Variant | None = None

    irreversible = (LobbyAction.TAKE, LobbyAction.ASK, LobbyAction.CANCEL)

    @classmethod
    def of(cls, action: LobbyAction, subject: str = "") -> "LobbyPress":
        return cls(action=action, subject=subject)


class MeanwhilePress(Press, prefix="meanwhile"):
    """Plays the computer, for someone who is waiting for a person."""

    game: Variant

    irreversible = True


class AlertPress(Press, prefix="alert"):
    """Switches one game's alerts, or sets one of their hours."""

    game: Variant | None = None
    on: bool = True
    from_hour: int | None = None
    to_hour: int | None = None
