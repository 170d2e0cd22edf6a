"""One board as its reader gets it."""

from dataclasses import dataclass

from bot.locales import Translator
from bot.play.tables import Board, Table
from bot.players import Player, bold
from bot.store import Transaction
from rules import Match, Seat


@dataclass(frozen=True)
class Viewpoint:
    table: Table
    board: Board
    tr: Translator

    @classmethod
    async def of(cls, tx: Transaction, table: Table, board: Board) -> "Viewpoint":
        reader = await tx.load_or_new(Player, table.sitters[board.seat].id)
        return cls(table, board, reader.tr)

    @property
    def match(self) -> Match:
        return self.table.match

    @property
    def numbering(self) -> Seat:
        """Whose point numbers the picture, the caption and the buttons use."""
        return self.board.seat

    @property
    def acting(self) -> bool:
        return self.table.awaits(self.board)

    def is_reader(self, seat: Seat | None) -> bool:
        return seat is self.board.seat

    def name(self, seat: Seat) -> str:
        """As HTML."""
        return bold(self.table.sitters[seat].name)

    def name_or_you(self, seat: Seat) -> str:
        """For a label: a sentence would need another form of its verb."""
        return bold(self.tr("You")) if self.is_reader(seat) else self.name(seat)
