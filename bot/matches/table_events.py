"""What happens at a table, for a screen that must follow it in the same transaction.

The chat is such a screen, since its edits are queued in Redis. The table has already changed, and
is saved afterwards. A screen that only reads the newest state, as a page does, uses `changes`.
"""

from dataclasses import dataclass

from bot.matches.occasions import Occasion
from bot.matches.table import Table
from bot.users import Notice
from rules import Seat


@dataclass(frozen=True)
class TableEvent:
    table: Table


class MatchOpened(TableEvent):
    """A new match is to be shown: in its `origin` if it has one, or else to each player."""


@dataclass(frozen=True)
class NextDecision(TableEvent):
    only_rolled: bool
    """Just the dice are new."""


@dataclass(frozen=True)
class Changed(TableEvent):
    """Something changed within a decision, for that player or, with None, for both."""

    seat: Seat | None


class TurnRestarted(TableEvent):
    """The turn's time was given back, and runs once the decision has been shown again."""


class Restored(TableEvent):
    """The match has come back from an old backup, and waits for its players."""


class Reseeded(TableEvent):
    """The match has come back from a backup, and its dice have a new seed."""


@dataclass(frozen=True)
class MatchEnded(TableEvent):
    last_to_act: Seat | None
    """The player who knows that already."""


@dataclass(frozen=True)
class SeatErased(TableEvent):
    seat: Seat
    was_live: bool


@dataclass(frozen=True)
class SeatTakenOver(TableEvent):
    """The guest in that seat has joined another account, which now has it."""

    seat: Seat


@dataclass(frozen=True)
class AttentionNeeded(Notice):
    table: Table
    seat: Seat
    occasion: Occasion
