"""Which boards and notices each event at a table calls for."""

from collections.abc import Iterable
from datetime import timedelta

from bot.chat import Visit
from bot.chat.dice_lines import seed_lines
from bot.chat.play import group_boards, notices, relocation
from bot.chat.play.board_delivery import keep_row_clear, redraw, remove_notice, repost
from bot.chat.play.board_view import BoardView
from bot.chat.play.group_results import post_result
from bot.chat.play.notice_delivery import clear_notices, notify
from bot.links import BOARD_LINK
from bot.matches.board_message import BoardMessage, Panel
from bot.matches.occasions import Occasion
from bot.matches.table import Table
from bot.matches.table_events import (
    AttentionNeeded,
    Changed,
    MatchEnded,
    MatchOpened,
    NextDecision,
    Reseeded,
    Restored,
    SeatErased,
    SeatTakenOver,
    TableEvent,
    TurnRestarted,
)
from bot.storage import Transaction
from bot.telegram.messages import Removal, send_text
from bot.users import Player
from rules import Ending, Seat

_SECOND_TAP = timedelta(seconds=4)
"""For how long after a press an answer may still come up under the same finger."""


async def open_boards(tx: Transaction, table: Table) -> None:
    """Give a match its boards: one in its group if that has room, or else one for each player."""
    table.link = tx.links.to_bot(f"{BOARD_LINK}-{table.id}")
    if group := table.origin:
        await relocation.evict_idle_lobby(tx, group)
    if group and await group_boards.occupy(tx, group, table):
        table.boards = [BoardMessage(place=group, seat=None)]
    else:
        table.boards = table.private_boards()
    redraw(tx, table, *table.boards)


def add_board(tx: Transaction, table: Table, seat: Seat) -> None:
    """Give a board to a player who sat down as a guest."""
    table.link = tx.links.to_bot(f"{BOARD_LINK}-{table.id}")
    if boards := [each for each in table.private_boards() if each.seat is seat]:
        table.boards += boards
        redraw(tx, table, *boards)


def adapt_new_board(visit: Visit, table: Table) -> None:
    """Note what only the update that has started a match can tell."""
    table.origin_title = visit.chat_title
    if seat := table.seat_of(visit.player.id):
        keep_row_clear(visit.tx, table, seat, visit.pressed_row)


async def follow(tx: Transaction, event: TableEvent) -> None:
    table = event.table
    match event:
        case MatchOpened():
            await open_boards(tx, table)
        case NextDecision(only_rolled=only_rolled):
            _next_decision(tx, table, only_rolled)
        case Changed(seat=seat):
            _changed(tx, table, seat)
        case TurnRestarted():
            clear_notices(tx, table)
            _changed(tx, table, None)
        case Restored():
            if table.shared:
                await group_boards.vacate(tx, table)
                table.boards = table.private_boards()
            for board in table.boards:
                repost(tx, table, board)
        case Reseeded():
            for board in table.boards:
                view = await BoardView.of(tx, table, board)
                seeds = seed_lines(view.tr, table.match.dice, revealed=False)
                send_text(tx, board.place, notices.new_seed(view, seeds), silent=view.night)
        case MatchEnded(last_to_act=last_to_act):
            await _ended(tx, table, last_to_act)
        case SeatTakenOver(seat=seat) if table.live:
            add_board(tx, table, seat)
        case SeatErased(seat=seat, was_live=was_live):
            for own in [board for board in table.boards if board.seat is seat]:
                table.boards.remove(own)
                if was_live and own.message_id:
                    Removal(place=own.place, message_id=own.message_id, photo=True).post(tx)


async def call_attention(tx: Transaction, needed: AttentionNeeded, _: Player) -> None:
    _call(tx, needed.table, needed.seat, needed.occasion)


def _call(tx: Transaction, table: Table, seat: Seat, occasion: Occasion) -> None:
    if not table.has_board(seat) or table.pages[seat]:
        return
    if occasion is Occasion.START and not table.shared:
        repost(tx, table, table.board_of(seat))
    else:
        notify(tx, table, seat, occasion)


def _next_decision(tx: Transaction, table: Table, only_rolled: bool) -> None:
    # The opponent learns the dice along with the play, which saves an edit.
    boards = [board for board in table.boards if table.awaits(board) or not only_rolled]
    for board in boards:
        board.panel = Panel.PLAY
        if not (table.computer or (board.pressed_at and tx.now - board.pressed_at < _SECOND_TAP)):
            board.pressed_row = None
    if not only_rolled:
        clear_notices(tx, table)
    redraw(tx, table, *(boards if table.match.game.result else _in_use(table, boards)))


def _changed(tx: Transaction, table: Table, seat: Seat | None) -> None:
    for board in table.boards:
        if table.match.result:  # an offer of a rematch must not come up behind More
            board.panel = Panel.PLAY
        if _has_idle_notice(table, board):
            remove_notice(tx, board)
    boards = (each for each in table.boards if not seat or each.seat in (seat, None))
    redraw(tx, table, *_in_use(table, boards))


async def _ended(tx: Transaction, table: Table, last_to_act: Seat | None) -> None:
    clear_notices(tx, table)
    await group_boards.vacate(tx, table)
    post_result(tx, table)
    if (result := table.match.result) is None or table.shared:
        return
    # In a relaxed match, or one lost on time, a player may not be looking.
    if result.ending is Ending.TIME or not (table.timed or (last_to_act and table.computer)):
        for seat in set(table.people) - {last_to_act}:
            _call(tx, table, seat, Occasion.RESULT)


def _has_idle_notice(table: Table, board: BoardMessage) -> bool:
    """Whether a board's notice asks for what is no longer wanted."""
    if board.notice is Occasion.READY and board.notified:
        return table.match.ready[board.notified]
    rematch_begun = table.next_table is not None and not table.computer
    return rematch_begun or (board.notice is Occasion.REMATCH and table.rematch is None)


def _in_use(table: Table, boards: Iterable[BoardMessage]) -> list[BoardMessage]:
    """Without the boards of players who are on a page, until the match has ended."""
    return [each for each in boards if not (table.live and each.seat and table.pages[each.seat])]
