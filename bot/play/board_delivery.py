"""A table's parcels: what each sends, and what follows from Telegram's answer."""

from datetime import timedelta

from bot.chat.pictures import photo_call
from bot.matches.referee import Referee
from bot.matches.table import BoardMessage, Notice, Table
from bot.play import notices, relocation
from bot.play.board_requests import DueNotice, DueResult, StaleBoard, TableSlip
from bot.play.board_view import BoardView
from bot.play.captions import caption
from bot.play.keyboards import board_keyboard
from bot.play.scenes import scene
from bot.storage.places import Place
from bot.storage.store import Transaction
from bot.storage.timers import Timer
from bot.telegram.messages import Removal, TextMessage, text_call
from bot.telegram.outbox_items import OutboxItem, PreparedCall
from bot.telegram.screens import Screen
from bot.telegram.send_results import SendResult, SendStatus

_RETRY_REJECTED = timedelta(seconds=30)


async def _find(tx: Transaction, slip: TableSlip) -> tuple[Table, BoardMessage] | None:
    table = await tx.load(Table, slip.table)
    board = table.board_at(slip.place) if table else None
    return (table, board) if table and board else None


class BoardItem(StaleBoard, OutboxItem):
    drawn_late = True

    async def prepare(self, tx: Transaction) -> PreparedCall | None:
        if (found := await _find(tx, self)) is None:
            return None
        table, board = found
        editing = board.message_id if board.reposted == board.reposts else None
        cue, reposts = table.cue, board.reposts
        watching = table.match.actor is not None and not table.awaits(board)

        async def settle(tx: Transaction, receipt: SendResult) -> None:
            # Nothing follows, and to read the table would clash with the other board's receipt.
            if watching and editing and receipt.fate is SendStatus.ACCEPTED:
                return
            if (found := await _find(tx, self)) is None:
                return
            referee, board = Referee(tx, found[0]), found[1]
            if board.seat is None and await _lost_its_group(referee, board, receipt):
                return
            if editing and receipt.fate in (SendStatus.GONE, SendStatus.REJECTED):
                referee.repost(board)
                return
            if receipt.fate is SendStatus.REJECTED:
                REDRAW.set(tx, self.table, tx.now + _RETRY_REJECTED)
                return
            if receipt.message_id and not editing:
                if board.message_id and board.message_id != receipt.message_id:
                    Removal(place=board.place, message_id=board.message_id, photo=True).post(tx)
                board.message_id, board.reposted = receipt.message_id, reposts
                referee.save()
            # A player who has blocked the bot is charged as if they had seen it.
            await referee.note_shown(board, cue)

        view = await BoardView.of(tx, table, board)
        screen = Screen(caption(view), board_keyboard(view))
        call = await photo_call(board.place, scene(view), screen, editing, silent=view.hushed)
        return PreparedCall(call, settle)


async def _lost_its_group(referee: Referee, board: BoardMessage, receipt: SendResult) -> bool:
    tx, table = referee.tx, referee.table
    if not receipt.shut_out and receipt.fate not in (SendStatus.MIGRATED, SendStatus.NO_PHOTOS):
        return False
    if not table.live:
        table.boards = table.private_boards()
        table.origin = Place(receipt.migrated_to) if receipt.migrated_to else table.origin
        referee.redraw(*table.boards)
        if table.origin and table.match.result:
            DueResult(place=table.origin, table=table.id, timed=False).post(tx)
    elif receipt.migrated_to:
        await relocation.follow_group(tx, board.place.chat_id, receipt.migrated_to)
    else:
        if receipt.fate is SendStatus.NO_PHOTOS:
            screen = notices.no_photos(await BoardView.of(tx, table, board))
            TextMessage(place=board.place, screen=screen).post(tx)
        await relocation.go_private(referee)
    return True


class NoticeItem(DueNotice, OutboxItem):
    async def prepare(self, tx: Transaction) -> PreparedCall | None:
        if (found := await _find(tx, self)) is None:
            return None
        table, board = found
        if board.notice is None or board.notified is None or board.notice_id:
            return None
        due = (board.notice, board.notified, None)

        async def settle(tx: Transaction, receipt: SendResult) -> None:
            found = await _find(tx, self)
            # A relaxed match must not be lost for want of a warning.
            relaxed_in_group = found and found[1].seat is None and not self.timed
            if (
                found
                and relaxed_in_group
                and await _lost_its_group(Referee(tx, found[0]), found[1], receipt)
            ):
                return
            if found and (found[1].notice, found[1].notified, found[1].notice_id) == due:
                found[1].notice_id = receipt.message_id
                Referee(tx, found[0]).save()
            elif receipt.message_id and not (found and found[1].notice_id == receipt.message_id):
                Removal(place=self.place, message_id=receipt.message_id).post(tx)

        view = await BoardView.of(tx, table, board, board.notified)
        screen = notices.notice(view, board.notice, board.notified, tx.now)
        silent = view.hushed or (view.night and board.notice is not Notice.HURRY)
        return PreparedCall(text_call(board.place, screen, silent=silent), settle)


class GroupResultItem(DueResult, OutboxItem):
    async def prepare(self, tx: Transaction) -> PreparedCall | None:
        if (table := await tx.load(Table, self.table)) is None:
            return None
        view = await BoardView.of(tx, table, BoardMessage(place=self.place, seat=None))
        letter = TextMessage(place=self.place, screen=notices.result(view), silent=view.hushed)
        return await letter.prepare(tx)


async def _redraw(tx: Transaction, table_id: str) -> None:
    if (referee := await Referee.at(tx, table_id)) and referee.table.live:
        referee.redraw(*referee.table.boards)


REDRAW = Timer("redraw", _redraw)
