"""The base of a table's outbox items."""

from abc import ABC

from bot.matches.board_message import BoardMessage
from bot.matches.table import Table
from bot.storage import Transaction
from bot.telegram.outbox_items import Lane, OutboxItem


class TableItem(OutboxItem, ABC):
    """An item that names only its table. Its words and picture are made as it is sent."""

    table: str
    timed: bool

    @property
    def subject(self) -> str:
        return self.table

    @property
    def lane(self) -> Lane:
        return Lane.CLOCK if self.timed else Lane.LIVE

    async def find_board(self, tx: Transaction) -> tuple[Table, BoardMessage] | None:
        """The table and its board in this item's chat, unless either is gone."""
        table = await tx.load(Table, self.table)
        board = table.board_at(self.place) if table else None
        return (table, board) if table and board else None
