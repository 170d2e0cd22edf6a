"""A table is the stored record of a live match: the match, its players and its timing.

It holds the dice seed, so it never leaves the server. Screens get a `view`.
"""

from dataclasses import dataclass
from datetime import datetime, timedelta
from enum import StrEnum
from typing import Self

from pydantic import BaseModel, Field, TypeAdapter

from bot.history.results import RatingChange
from bot.matches.board_message import BoardMessage
from bot.matches.occasions import Alert
from bot.matches.page_presence import Presence
from bot.storage import Place, Record, Transaction
from bot.storage.records import copied
from bot.users.players import Player, is_guest
from engine.verdicts import Advice, Level
from rules import BySeat, Event, GameResult, Match, Opened, Phase, Seat, Step

KEEP_FINISHED = timedelta(days=7)
"""A finished table is kept for a rematch and for boards still to be drawn. Its match is archived
for good."""
ARENA = "arena"
"""The kind of owner whose games a player may call off before they begin, to take a pause."""


@dataclass(frozen=True)
class SeatedPlayer:
    id: int
    name: str


@dataclass(frozen=True)
class Owner:
    """Names what started a match, such as a tournament. `wiring.OWNERS` hears of the match's end
    in the transaction that ends it, when both players are free for another."""

    kind: str
    id: str

    @property
    def is_arena(self) -> bool:
        return self.kind == ARENA


class Computer(BaseModel):
    """The computer as an opponent. It always plays Black."""

    level: Level
    failures: int = 0
    """The engine's failures in a row on this decision."""
    hint_asked: bool = False
    hint: Advice | None = None


class AbortReason(StrEnum):
    """Why a match has no result."""

    CANCELLED = "cancelled"
    NOT_READY = "not_ready"
    ABANDONED = "abandoned"


class Adjournment(BaseModel):
    """A stop in the match, until both players ask to go on."""

    since: datetime
    from_backup: bool = False
    """True if a restored backup adjourned it; False if it lost its group."""
    back: Seat | None = None
    """The player who has already asked to go on."""
    back_at: datetime | None = None


@dataclass(frozen=True)
class Remark:
    """The last set phrase said at the table."""

    seat: Seat
    phrase: str
    number: int
    at: datetime
    heard: bool
    """False if the opponent has muted phrases."""


_SEATS = tuple(Seat)
_EVENTS, _EVENTS_FIELD = TypeAdapter(tuple[Event, ...]), b',"story":'
_MATCH_TIMING = dict.fromkeys(["clock", "events"])
_TIMING = dict.fromkeys([
    "match", "unthrown", "version", "shown", "pauses", "warned", "waiting_since", "downtime",
    "settled_until", "came_to_page", "alerts", "pressed_at", "pages", "page_due", "boards",
])  # fmt: skip


class Table(Record):
    kind = "table"

    id: str
    match: Match
    players: BySeat[SeatedPlayer] = Field(alias="sitters")
    opened_at: datetime
    owner: Owner | None = None
    rated: bool = True
    listed: bool = False
    """Anyone can find it in the lobby, and watch."""
    computer: Computer | None = None
    events: int = 0
    """How many events there have been, by which a screen tells those that are new to it."""
    both_moved: bool = False
    """True once each player has been seen to choose a play. Until then the log must tell."""
    games: tuple[GameResult, ...] = ()
    ratings: BySeat[RatingChange] | None = None
    draft: tuple[Step, ...] = ()
    """The steps chosen towards the play."""
    unthrown: bool = False
    """No screen has shown the dice to the player on turn, who is to throw them on a page."""
    version: int = Field(default=0, alias="cue")
    """The version of what players are shown. It grows whenever time must wait for a screen."""
    shown: BySeat[int] = BySeat(-1, -1)
    """The last version that each player was waited for to see, and saw."""
    pauses: int = 0
    """How often a redraw has stopped the clock in this decision."""
    warned: bool = False
    """The player on turn has been told that their time is running out."""
    waiting_since: datetime | None = None
    """When the wait for Ready or Next game began."""
    ready_wait: timedelta | None = None
    """How long Ready is waited for, if the owner has its own limit."""
    restored: bool = False
    """An outage has restarted this turn."""
    downtime: timedelta = timedelta(0)
    """The bot's total downtime, as far as the running clock has been credited with it."""
    settled_until: datetime | None = None
    """Up to this moment, all time that the running clock has lost has been given back."""
    came_to_page: datetime | None = None
    """When the player on turn came to a page, if their clock was running by then."""
    alerts: list[Alert] | None = None
    """A relaxed turn's nudge and warning. None until they have been planned."""
    pressed_at: BySeat[datetime | None] = BySeat(None, None)
    auto_roll: BySeat[bool] = BySeat(False, False)
    adjournment: Adjournment | None = None
    abort_reason: AbortReason | None = Field(default=None, alias="closure")
    cancelled_by: Seat | None = None
    rematch: Seat | None = None
    """The player who has offered a rematch."""
    rematch_until: datetime | None = None
    rematched: bool = False
    next_table: str | None = None
    """The id of the rematch."""
    remark: Remark | None = None
    pages: BySeat[Presence | None] = BySeat(None, None)
    """The web page on which each player is following the match, in place of the chat."""
    page_due: datetime | None = None
    """When to stop waiting for a page to say what it shows."""

    # Kept for the chat screen.
    boards: list[BoardMessage] = []
    link: str = ""
    """The deep link that brings a player their board."""
    origin: Place | None = None
    """The group where the challenge was made."""
    origin_title: str = ""
    moved: bool = False
    """The match has left its group since the last decision."""

    last_events: tuple[Event, ...] = Field(default=(), alias="story")
    """The latest events of the current game. It must be the last field, for `encode`."""

    def encode(self, before: Self | None, raw: bytes) -> bytes:
        """The events are half of the work, so their JSON is kept if they are the same. In format 2
        they stood before the boards."""
        events = raw[raw.rfind(_EVENTS_FIELD) :]
        if not (before and before.last_events is self.last_events) or b'"boards":' in events:
            events = _EVENTS_FIELD + _EVENTS.dump_json(self.last_events) + b"}"
        return self.__pydantic_serializer__.to_json(self, exclude={"last_events"})[:-1] + events

    def shallow_copy(self) -> Self:
        fields = vars(copy := copied(self))
        fields["boards"] = [*map(copied, self.boards)]
        fields["alerts"] = None if self.alerts is None else [*self.alerts]
        fields["computer"] = self.computer and copied(self.computer)
        fields["adjournment"] = self.adjournment and copied(self.adjournment)
        return copy

    def differs_only_in_timing(self, other: "Table") -> bool:
        """Whether only clocks, waits, screens and the throw of the dice can tell the two apart.

        Against the computer the throw also brings the hint, so there it is never so.
        """
        mine, theirs = ((vars(t) | _TIMING, vars(t.match) | _MATCH_TIMING) for t in (self, other))
        return self.computer is None and mine == theirs

    @property
    def live(self) -> bool:
        return self.match.result is None and self.abort_reason is None

    @property
    def begun(self) -> bool:
        return self.match.game.number > 0

    @property
    def timed(self) -> bool:
        return self.match.terms.control.timed

    @property
    def people(self) -> list[Seat]:
        """The seats that are not the computer's."""
        return [Seat.WHITE] if self.computer else [*_SEATS]

    @property
    def player_ids(self) -> list[int]:
        return [self.players[seat].id for seat in self.people]

    @property
    def computers_turn(self) -> bool:
        return self.computer is not None and self.live and self.match.actor is Seat.BLACK

    @property
    def awaited(self) -> Seat | None:
        """The player whose answer is being timed."""
        return None if self.adjournment or self.abort_reason else self.match.actor

    def waits_for(self, seat: Seat) -> bool:
        """Whether the match cannot go on until this player does something."""
        if self.adjournment:
            return self.adjournment.back is not seat
        return self.match.actor is seat if self.begun else not self.match.ready[seat]

    def is_waiting_to_show(self, seat: Seat) -> bool:
        """Whether some time waits to run until this player has been shown the present version."""
        stopped = not (self.match.clock.started or self.waiting_since or self.adjournment)
        thinking = self.computer and self.computer.hint_asked and not self.computer.hint
        if not (self.live and stopped) or thinking:
            return False
        return self.match.actor is seat if self.match.actor else self.shown[seat] != self.version

    def has_new_roll(self, before: Match) -> bool:
        """Whether the match has come to a roll for the player on turn that nobody asked for."""
        match = self.match
        rolled = match.phase is Phase.MOVE and match.dice.rolled != before.dice.rolled
        return rolled and bool(match.events) and not isinstance(match.events[-1], Opened)

    def is_guest(self, seat: Seat) -> bool:
        return is_guest(self.players[seat].id)

    @property
    def waits_only_for_guests(self) -> bool:
        """Whether no press in a chat could change what happens next."""
        late = (
            [self.match.actor] if self.match.actor else [s for s in Seat if not self.match.ready[s]]
        )
        return all(map(self.is_guest, self.people if self.adjournment or not late else late))

    def seat_of(self, player_id: int) -> Seat | None:
        if self.players.white.id == player_id:
            return Seat.WHITE
        return Seat.BLACK if self.players.black.id == player_id and not self.computer else None

    @property
    def shared(self) -> BoardMessage | None:
        """The board that both players use in a group, if there is one."""
        return next((board for board in self.boards if board.seat is None), None)

    def private_boards(self) -> list[BoardMessage]:
        """A new board for each player's private chat. A guest has none."""
        seats = (seat for seat in self.people if not self.is_guest(seat))
        return [BoardMessage(place=Place(self.players[seat].id), seat=seat) for seat in seats]

    def board_at(self, place: Place) -> BoardMessage | None:
        return next((board for board in self.boards if board.place == place), None)

    def has_board(self, seat: Seat) -> bool:
        return any(board.seat in (seat, None) for board in self.boards)

    def board_of(self, seat: Seat) -> BoardMessage:
        """The board that a player uses. They must have one."""
        return next(board for board in self.boards if board.seat in (seat, None))

    def awaits(self, board: BoardMessage) -> bool:
        """Whether the board is one that the awaited player uses."""
        return self.awaited is not None and board.seat in (self.awaited, None)


def save_table(tx: Transaction, table: Table) -> None:
    """Write the record alone. A change to the match itself goes through the referee."""
    tx.save(table, None if table.live else KEEP_FINISHED)


async def load_players(tx: Transaction, table: Table) -> BySeat[Player]:
    return BySeat(*[await tx.load_or_new(Player, each.id) for each in table.players.values()])
