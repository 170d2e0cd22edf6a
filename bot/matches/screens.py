"""The interface of a screen that must be updated in the transaction that changes a match.

The chat is such a screen, since its edits are queued in Redis. A screen that only reads the newest
state, as a web page would, uses `changes` instead.
"""

from abc import ABC, abstractmethod

from bot.matches.notices import Notice
from bot.matches.table import Table
from bot.storage.store import Transaction
from rules import Seat


class MatchScreen(ABC):
    """The referee calls these after it has changed the table, and saves the table afterwards."""

    def __init__(self, tx: Transaction, table: Table) -> None:
        self.tx, self.table = tx, table

    @abstractmethod
    def next_decision(self, *, only_rolled: bool) -> None:
        """The match asks a new question. With `only_rolled`, just the dice are new."""

    @abstractmethod
    def changed(self, seat: Seat | None) -> None:
        """Something changed within a decision, for that player or, with None, for both."""

    @abstractmethod
    def turn_restarted(self) -> None:
        """The turn's time was given back, and runs once the decision has been shown again."""

    @abstractmethod
    def notify(self, seat: Seat, notice: Notice) -> None:
        """The player's attention is needed."""

    @abstractmethod
    async def restored(self) -> None:
        """The match has come back from an old backup, and waits for its players."""

    @abstractmethod
    async def reseeded(self) -> None:
        """The match has come back from a backup, and its dice have a new seed."""

    @abstractmethod
    async def ended(self, last_to_act: Seat | None) -> None:
        """The match has a result or was aborted. `last_to_act` knows that already."""


REGISTERED: list[type[MatchScreen]] = []


def register(screen: type[MatchScreen]) -> None:
    REGISTERED.append(screen)
