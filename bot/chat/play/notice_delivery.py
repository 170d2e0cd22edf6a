"""Sending and removing the short message under a board."""

from functools import partial

from bot.chat.play import notices
from bot.chat.play.board_delivery import follow_lost_group, remove_notice
from bot.chat.play.board_view import BoardView
from bot.chat.play.table_items import TableItem
from bot.matches.occasions import Occasion
from bot.matches.table import Table, save_table
from bot.storage import Transaction
from bot.telegram.messages import Removal, text_call
from bot.telegram.outbox_items import PreparedCall
from bot.telegram.send_results import SendResult
from rules import Seat

_URGENT = (Occasion.HURRY, Occasion.START, Occasion.RESULT)
"""The notices of a timed match that make a sound even at night."""


def notify(tx: Transaction, table: Table, seat: Seat, notice: Occasion) -> None:
    """Put a notice under a player's board, in place of any earlier one."""
    board = table.board_of(seat)
    remove_notice(tx, board)
    board.notice, board.notified = notice, seat
    NoticeItem(place=board.place, table=table.id, timed=table.timed).post(tx)
    save_table(tx, table)


def clear_notices(tx: Transaction, table: Table) -> None:
    for board in table.boards:
        remove_notice(tx, board)


class NoticeItem(TableItem):
    kind = "notice"

    async def prepare(self, tx: Transaction) -> PreparedCall | None:
        if (found := await self.find_board(tx)) is None:
            return None
        table, board = found
        if board.notice is None or board.notified is None or board.notice_id:
            return None
        view = await BoardView.of(tx, table, board, board.notified)
        screen = notices.notice(view, board.notice, board.notified, tx.now)
        silent = view.silent or (view.night and board.notice not in _URGENT)
        settle = partial(self._settle, board.notice, board.notified)
        return PreparedCall(text_call(board.place, screen, silent=silent), settle)

    async def _settle(
        self, notice: Occasion, seat: Seat, tx: Transaction, result: SendResult
    ) -> None:
        """Keep the message's id or, if the notice is no longer wanted, remove the message."""
        if found := await self.find_board(tx):
            table, board = found
            # A relaxed match must not be lost for want of a warning.
            relaxed_in_group = board.seat is None and not self.timed
            if relaxed_in_group and await follow_lost_group(tx, table, board, result):
                return
            if (board.notice, board.notified, board.notice_id) == (notice, seat, None):
                board.notice_id = result.message_id
                save_table(tx, table)
            if board.notice_id == result.message_id:
                return
        if result.message_id:
            Removal(place=self.place, message_id=result.message_id).post(tx)
