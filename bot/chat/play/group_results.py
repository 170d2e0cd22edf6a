"""The result posted to the group where a match was challenged. Unlike an edit, it is noticed."""

from bot.chat.play import notices
from bot.chat.play.board_view import BoardView
from bot.chat.play.table_items import TableItem
from bot.matches.board_message import BoardMessage
from bot.matches.table import Table
from bot.storage import Transaction
from bot.telegram.messages import TextMessage
from bot.telegram.outbox_items import PreparedCall


class GroupResultItem(TableItem):
    kind = "result"

    async def prepare(self, tx: Transaction) -> PreparedCall | None:
        if (table := await tx.load(Table, self.table)) is None:
            return None
        view = await BoardView.of(tx, table, BoardMessage(place=self.place, seat=None))
        message = TextMessage(place=self.place, screen=notices.result(view), silent=view.silent)
        return await message.prepare(tx)


def post_result(tx: Transaction, table: Table) -> None:
    """Tell the table's group how it ended, unless it was called off on the group's own board."""
    if table.origin and (table.match.result or not table.shared):
        GroupResultItem(place=table.origin, table=table.id, timed=False).post(tx)
