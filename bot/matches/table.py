"""A table is a match together with its players and the messages that show it."""

from dataclasses import dataclass
from datetime import datetime, timedelta
from enum import StrEnum
from typing import Self

from pydantic import BaseModel

from bot.history.results import RatingChange
from bot.storage.places import Place
from bot.storage.records import Record, Versioned
from bot.storage.store import Transaction
from engine.verdicts import Advice, Level
from rules import Action, BySeat, Event, GameResult, Match, Seat, Step, WinKind

KEEP_FINISHED = timedelta(days=7)
"""For a rematch, and for boards still to be drawn. The match itself is archived."""


@dataclass(frozen=True)
class SeatedPlayer:
    id: int
    name: str


class Computer(BaseModel):
    """It always plays Black."""

    level: Level
    failures: int = 0
    """In a row, on this decision."""
    hint_asked: bool = False
    hint: Advice | None = None


class Panel(StrEnum):
    """Which buttons a board shows."""

    PLAY = "play"
    MENU = "menu"
    RESIGN = "resign"


class Notice(StrEnum):
    """Why a short message stands under the board: an edit makes no sound."""

    HURRY = "hurry"
    TURN = "turn"
    RESULT = "result"
    RESUME = "resume"
    REMATCH = "rematch"


class AbortReason(StrEnum):
    """Why a match has no result."""

    CANCELLED = "cancelled"
    NOT_READY = "not_ready"
    ABANDONED = "abandoned"


@dataclass(frozen=True)
class Alert:
    """A notice that is due to the player on turn in a relaxed match."""

    at: datetime
    notice: Notice


class Adjournment(BaseModel):
    """The match waits for both players in their private chats."""

    since: datetime
    from_backup: bool = False
    """Otherwise it has lost its group."""
    back: Seat | None = None
    back_at: datetime | None = None


class BoardMessage(BaseModel):
    place: Place
    seat: Seat | None
    """None for a board that both players share."""
    message_id: int | None = None
    reposts: int = 0
    """How often the board has been asked to the bottom of the chat."""
    reposted: int = 0
    asked_at: datetime | None = None
    """When a bystander last did so."""
    shown: int = -1
    """The last of the table's cues that Telegram accepted here."""
    panel: Panel = Panel.PLAY
    opener: Seat | None = None
    """Whose menu it is."""
    resigning: WinKind | None = None
    """The game's resignation that awaits confirmation; None stands for the match's."""
    notice: Notice | None = None
    notified: Seat | None = None
    notice_id: int | None = None


class Table(Record):
    kind = "table"

    id: str
    match: Match
    sitters: BySeat[SeatedPlayer]
    boards: list[BoardMessage]
    opened_at: datetime
    link: str
    """Brings a player their board."""
    rated: bool = True
    computer: Computer | None = None
    origin: Place | None = None
    """The group where the challenge was made."""
    origin_title: str = ""
    story: tuple[Event, ...] = ()
    """The latest events of the current game."""
    games: tuple[GameResult, ...] = ()
    ratings: BySeat[RatingChange] | None = None
    draft: tuple[Step, ...] = ()
    """The steps chosen towards the play."""
    cue: int = 0
    """Grows whenever time must wait until a new picture has been shown."""
    pauses: int = 0
    waiting_since: datetime | None = None
    """When the wait for Ready or Next game began."""
    restored: bool = False
    moved: bool = False
    """It has left its group since the last decision."""
    downtime: timedelta = timedelta(0)
    """The bot's total downtime, as far as a relaxed clock has been credited with it."""
    alerts: list[Alert] | None = None
    """None until this turn's have been planned."""
    pressed_at: BySeat[datetime | None] = BySeat(None, None)
    auto_roll: BySeat[bool] = BySeat(False, False)
    adjournment: Adjournment | None = None
    closure: AbortReason | None = None
    rematch: Seat | None = None
    """Who has offered one."""
    rematch_until: datetime | None = None
    rematched: bool = False

    def twin(self) -> Self:
        parts = {"computer": self.computer, "adjournment": self.adjournment}
        own: dict[str, object] = {name: part.model_copy() for name, part in parts.items() if part}
        own["boards"] = [board.model_copy() for board in self.boards]
        own["alerts"] = None if self.alerts is None else [*self.alerts]
        return self.model_copy(update=own)

    @property
    def live(self) -> bool:
        return self.match.result is None and self.closure is None

    @property
    def begun(self) -> bool:
        return self.match.game.number > 0

    @property
    def timed(self) -> bool:
        return self.match.terms.control.timed

    @property
    def shared(self) -> BoardMessage | None:
        return next((board for board in self.boards if board.seat is None), None)

    @property
    def people(self) -> list[Seat]:
        return [Seat.WHITE] if self.computer else list(Seat)

    @property
    def computers_turn(self) -> bool:
        return self.computer is not None and self.live and self.match.actor is Seat.BLACK

    def waits_for(self, seat: Seat) -> bool:
        """Whether the match cannot go on until this player presses something."""
        if self.adjournment:
            return self.adjournment.back is not seat
        return self.match.actor is seat if self.begun else not self.match.ready[seat]

    def private_boards(self) -> list[BoardMessage]:
        return [BoardMessage(place=Place(self.sitters[seat].id), seat=seat) for seat in self.people]

    def seat_of(self, player_id: int) -> Seat | None:
        return next((seat for seat in self.people if self.sitters[seat].id == player_id), None)

    def board_at(self, place: Place) -> BoardMessage | None:
        return next((board for board in self.boards if board.place == place), None)

    def board_of(self, seat: Seat) -> BoardMessage:
        return next(board for board in self.boards if board.seat in (seat, None))

    def awaits(self, board: BoardMessage) -> bool:
        """Whether the answer that is being timed must come from this board."""
        actor = None if self.adjournment or self.closure else self.match.actor
        return actor is not None and board.seat in (actor, None)


class LogEntry(Versioned):
    action: Action
    at: datetime


def log_action(tx: Transaction, table: Table, action: Action, at: datetime) -> None:
    tx.command("RPUSH", f"log:{table.id}", LogEntry(action=action, at=at).model_dump_json())


def cut_log(tx: Transaction, table: Table, length: int) -> None:
    tx.command("LTRIM", f"log:{table.id}", 0, length - 1)


def expire_log(tx: Transaction, table: Table) -> None:
    tx.command("EXPIRE", f"log:{table.id}", int(KEEP_FINISHED.total_seconds()))


async def read_log(tx: Transaction, table: Table) -> list[tuple[Action, datetime]]:
    entries = map(LogEntry.model_validate_json, await tx.fetch("LRANGE", f"log:{table.id}", 0, -1))
    return [(entry.action, entry.at) for entry in entries]
