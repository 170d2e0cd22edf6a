"""Getting a board to its chat: asking for a redraw, drawing it, and acting on Telegram's answer."""

from contextlib import suppress
from dataclasses import dataclass
from datetime import timedelta
from functools import partial

from pydantic import ValidationError

from bot.chat.pictures import draw
from bot.chat.play import notices, relocation
from bot.chat.play.board_view import BoardView, keys_to_view
from bot.chat.play.captions import caption
from bot.chat.play.group_results import post_result
from bot.chat.play.keyboards import board_keyboard
from bot.chat.play.scenes import scene
from bot.chat.play.table_items import TableItem
from bot.matches.board_message import BoardMessage, Panel
from bot.matches.occasions import Occasion
from bot.matches.referee import Referee
from bot.matches.table import Table, save_table
from bot.storage import Place, Timer, Transaction
from bot.telegram.messages import Removal, photo_call, send_text
from bot.telegram.outbox_items import PreparedCall
from bot.telegram.screens import Screen
from bot.telegram.send_results import SendResult, SendStatus
from rules import Seat

_RETRY_REFUSED = timedelta(seconds=10)
_MOST_REFUSALS = 3


def redraw(tx: Transaction, table: Table, *boards: BoardMessage) -> None:
    """Queue those boards to be drawn from whatever the match is by then."""
    needs = keys_to_view(table)
    for board in boards:
        BoardItem(place=board.place, table=table.id, timed=table.timed, needs=needs).post(tx)
    save_table(tx, table)


def repost(tx: Transaction, table: Table, board: BoardMessage) -> None:
    """Send a board anew at the bottom of its chat.

    The clock runs on, since the old board works until the new one is there.
    """
    board.reposts += 1
    board.panel = Panel.PLAY
    if board.notice in (Occasion.TURN, Occasion.RESULT, Occasion.RESUME, Occasion.READY):
        remove_notice(tx, board)
    redraw(tx, table, board)


def keep_row_clear(tx: Transaction, table: Table, seat: Seat, pressed_row: int | None) -> None:
    """Have a player's board drawn with nothing irreversible in the row that they have pressed.

    A shared board is left alone while the opponent may be reaching for it.
    """
    board = table.board_of(seat)
    if board.seat or table.awaited is not seat.other:
        board.pressed_row, board.pressed_at, board.stepped_row = pressed_row, tx.now, None
        save_table(tx, table)


def remove_notice(tx: Transaction, board: BoardMessage) -> None:
    if board.notice_id:
        Removal(place=board.place, message_id=board.notice_id).post(tx)
    board.notice = board.notified = board.notice_id = None


@dataclass(frozen=True)
class _Drawn:
    """What a board's call was made from."""

    version: int
    reposts: int
    editing: int | None
    """The message being edited. None if a new one is sent."""
    for_waiting_player: bool


class BoardItem(TableItem):
    kind = "board"
    drawn_late = True

    async def prepare(self, tx: Transaction) -> PreparedCall | None:
        if (found := await self.find_board(tx)) is None:
            return None
        table, board = found
        drawn = _Drawn(
            table.version,
            board.reposts,
            editing=board.message_id if board.reposted == board.reposts else None,
            for_waiting_player=table.match.actor is not None and not table.awaits(board),
        )
        view = await BoardView.of(tx, table, board)
        screen = Screen(caption(view), board_keyboard(view))
        picture = await draw(scene(view))
        call = photo_call(board.place, picture, screen, drawn.editing, silent=view.silent)
        return PreparedCall(call, partial(self._settle, drawn))

    async def dropped(self, tx: Transaction) -> None:
        with suppress(ValidationError):  # the table itself may be what is damaged
            if found := await self.find_board(tx):
                await _note_refusal(tx, *found)

    async def _settle(self, drawn: _Drawn, tx: Transaction, result: SendResult) -> None:
        # Nothing follows from this edit, and to read the table would clash with the other board.
        if drawn.for_waiting_player and drawn.editing and result.status is SendStatus.ACCEPTED:
            return
        if (found := await self.find_board(tx)) is None:
            return
        table, board = found
        if board.seat is None and await follow_lost_group(tx, table, board, result):
            return
        if drawn.editing and result.status in (SendStatus.GONE, SendStatus.REJECTED):
            repost(tx, table, board)
        elif result.status is SendStatus.REJECTED:
            await _note_refusal(tx, table, board)
        else:
            if board.refusals:
                board.refusals = 0
                save_table(tx, table)
            if result.message_id and not drawn.editing:
                _replace_message(tx, table, board, result.message_id, drawn)
            # A player who has blocked the bot is charged as if they had seen the board.
            await start_clock(Referee(tx, table), board, drawn.version)


async def start_clock(referee: Referee, board: BoardMessage, version: int) -> None:
    """Tell the referee that a board shows that version, which starts whatever time waits for it."""
    table = referee.table
    if table.live and version == table.version and board.shown != version:
        board.shown = version
        save_table(referee.tx, table)
        seats = [
            s for s in filter(table.has_board, table.people) if table.board_of(s).shown == version
        ]
        await referee.mark_shown(seats, version)


def _replace_message(
    tx: Transaction, table: Table, board: BoardMessage, message_id: int, drawn: _Drawn
) -> None:
    """Make a new photo the board and remove the old one.

    If another worker has sent the board meanwhile, play has gone on there, and the new one goes.
    """
    unwanted: int | None = message_id
    if board.message_id is None or board.reposted < drawn.reposts:
        unwanted, board.message_id, board.reposted = board.message_id, message_id, drawn.reposts
        save_table(tx, table)
    if unwanted and unwanted != board.message_id:
        Removal(place=board.place, message_id=unwanted, photo=True).post(tx)


async def follow_lost_group(
    tx: Transaction, table: Table, board: BoardMessage, result: SendResult
) -> bool:
    """Move a shared board if the result shows that its group cannot have it, and say if so."""
    if not result.shut_out and result.status not in (SendStatus.MIGRATED, SendStatus.NO_PHOTOS):
        return False
    if not table.live:
        table.boards = table.private_boards()
        table.origin = Place(result.migrated_to) if result.migrated_to else table.origin
        redraw(tx, table, *table.boards)
        if table.match.result:
            post_result(tx, table)
    elif result.migrated_to:
        await relocation.follow_group(tx, board.place.chat_id, result.migrated_to)
    else:
        if result.status is SendStatus.NO_PHOTOS:
            screen = notices.no_photos(await BoardView.of(tx, table, board))
            send_text(tx, board.place, screen)
        await relocation.go_private(Referee(tx, table))
    return True


async def _note_refusal(tx: Transaction, table: Table, board: BoardMessage) -> None:
    """Try a board again shortly or, after a few tries, stop the match from waiting for it."""
    board.refusals += 1
    save_table(tx, table)
    if board.refusals < _MOST_REFUSALS:
        REDRAW.set(tx, table.id, tx.now + _RETRY_REFUSED)
    elif board.seat is None:
        await follow_lost_group(tx, table, board, SendResult(SendStatus.SILENCED))
        screen = notices.moved_to_private(await BoardView.of(tx, table, board))
        send_text(tx, board.place, screen)
    elif table.live and not table.adjournment:
        await relocation.stop_without_board(Referee(tx, table))
        for each in table.boards:
            screen = notices.no_board(await BoardView.of(tx, table, each))
            send_text(tx, each.place, screen)


async def _retry_boards(tx: Transaction, table_id: str) -> None:
    if (referee := await Referee.at(tx, table_id)) and referee.table.live:
        redraw(tx, referee.table, *referee.table.boards)


REDRAW = Timer("redraw", _retry_boards)
