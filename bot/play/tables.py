"""A table is a match together with its players and the messages that show it."""

from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum

from pydantic import BaseModel

from bot.store import Record, Transaction, Versioned
from bot.telegram.places import Place
from rules import Action, BySeat, Event, Match, Seat, Step, WinKind


@dataclass(frozen=True)
class Sitter:
    id: int
    name: str


class Panel(StrEnum):
    """Which buttons a board shows."""

    PLAY = "play"
    MENU = "menu"
    RESIGN = "resign"


class Notice(StrEnum):
    """Why a short message stands under the board: an edit makes no sound."""

    HURRY = "hurry"
    REMATCH = "rematch"


class Closure(StrEnum):
    """Why a match never began."""

    CANCELLED = "cancelled"
    NOT_READY = "not_ready"


class Board(BaseModel):
    place: Place
    seat: Seat
    message_id: int | None = None
    reposts: int = 0
    """How often the board has been asked to the bottom of the chat."""
    reposted: int = 0
    shown: int = -1
    """The last of the table's cues that Telegram accepted here."""
    panel: Panel = Panel.PLAY
    resigning: WinKind | None = None
    """The game's resignation that awaits confirmation; None stands for the match's."""
    notice: Notice | None = None
    notice_id: int | None = None


class Table(Record):
    kind = "table"

    id: str
    match: Match
    sitters: BySeat[Sitter]
    boards: list[Board]
    opened_at: datetime
    story: tuple[Event, ...] = ()
    """The latest events of the current game."""
    draft: tuple[Step, ...] = ()
    """The steps chosen towards the play."""
    cue: int = 0
    """Grows whenever time must wait until a new picture has been shown."""
    pauses: int = 0
    waiting_since: datetime | None = None
    """When the wait for Ready or Next game began."""
    restored: bool = False
    closure: Closure | None = None
    rematch: Seat | None = None
    """Who has offered one."""
    rematched: bool = False

    @property
    def live(self) -> bool:
        return self.match.result is None and self.closure is None

    @property
    def begun(self) -> bool:
        return self.match.game.number > 0

    def seat_of(self, player_id: int) -> Seat | None:
        return next((seat for seat in Seat if self.sitters[seat].id == player_id), None)

    def board_at(self, place: Place) -> Board | None:
        return next((board for board in self.boards if board.place == place), None)

    def board_of(self, seat: Seat) -> Board:
        return next(board for board in self.boards if board.seat is seat)

    def awaits(self, board: Board) -> bool:
        """Whether the answer that is being timed must come from this board."""
        return self.match.actor is not None and self.board_of(self.match.actor) is board


class LogEntry(Versioned):
    action: Action
    at: datetime


def log_action(tx: Transaction, table: Table, action: Action, at: datetime) -> None:
    tx.command("RPUSH", f"log:{table.id}", LogEntry(action=action, at=at).model_dump_json())


def drop_log(tx: Transaction, table: Table) -> None:
    tx.command("DEL", f"log:{table.id}")


async def read_log(tx: Transaction, table: Table) -> list[tuple[Action, datetime]]:
    entries = map(LogEntry.model_validate_json, await tx.fetch("LRANGE", f"log:{table.id}", 0, -1))
    return [(entry.action, entry.at) for entry in entries]
