"""The chat's notes about a message that shows a match.

They are stored inside the table, so that both change in one write. Only the chat reads them.
"""

from datetime import datetime
from enum import StrEnum

from pydantic import BaseModel

from bot.matches.occasions import Occasion
from bot.storage import Place
from rules import Seat, WinKind


class Panel(StrEnum):
    """Which buttons a board shows."""

    PLAY = "play"
    MENU = "menu"
    RESIGN = "resign"


class BoardMessage(BaseModel):
    place: Place
    seat: Seat | None
    """None for a board that both players share."""
    message_id: int | None = None
    reposts: int = 0
    """How often the board has been asked to the bottom of the chat."""
    reposted: int = 0
    """How many of those requests have been met."""
    asked_at: datetime | None = None
    """When a bystander last asked for the board."""
    shown: int = -1
    """The last version of the match (`Table.version`) that Telegram accepted here."""
    refusals: int = 0
    """How often in a row the board could not be sent, for a reason that we do not know."""
    panel: Panel = Panel.PLAY
    opener: Seat | None = None
    """Whose menu is open."""
    resigning: WinKind | None = None
    """The game's resignation that awaits confirmation; None stands for the match's."""
    taps: str = ""
    """How the draft was entered, so that Undo can take back one tap."""
    pressed_row: int | None = None
    """The row last pressed, counted from the bottom. It must hold nothing irreversible."""
    pressed_at: datetime | None = None
    stepped_row: int | None = None
    """The row in which a step was last pressed. It may hold further steps, but no whole move."""
    notice: Occasion | None = None
    """The short message under the board, which makes the sound that an edit does not."""
    notified: Seat | None = None
    notice_id: int | None = None
