"""What becomes of a match whose chat changes its id or can no longer show the board."""

from bot.chat.play import group_boards, notices
from bot.chat.play.board_view import BoardView
from bot.history.player_stats import GroupAlias
from bot.matches.adjournment import adjourn
from bot.matches.board_message import BoardMessage
from bot.matches.deadlines import READY_WAIT
from bot.matches.referee import Referee
from bot.matches.table import AbortReason
from bot.storage import Place, Transaction
from bot.telegram.messages import Removal, send_text
from bot.tournaments import cups
from bot.users import Player


async def follow_group(tx: Transaction, old_id: int, new_id: int) -> None:
    """Move the boards of a group that has become a supergroup, with a new id and no topics yet."""
    tx.save(GroupAlias(id=new_id, first=old_id))
    await cups.follow_group(tx, old_id, new_id)
    for referee in await _referees(tx, old_id):
        table, place = referee.table, Place(new_id)
        table.origin = place
        if await group_boards.occupy(tx, place, table):
            await group_boards.vacate(tx, table)
            table.boards = [BoardMessage(place=place, seat=None)]
            await referee.restart_turn()
        else:
            await go_private(referee)


async def leave_group(tx: Transaction, chat_id: int) -> None:
    for referee in await _referees(tx, chat_id):
        await go_private(referee)


async def go_private(referee: Referee) -> None:
    """Move a match from its group to the players' private chats.

    One that has begun is adjourned, unless it is relaxed and both players can be told.
    """
    tx, table = referee.tx, referee.table
    await group_boards.vacate(tx, table)
    table.boards, table.moved = table.private_boards(), True
    players = [await tx.load_or_new(Player, seated.id) for seated in table.players.values()]
    if table.begun and (table.timed or not all(player.reachable for player in players)):
        await adjourn(referee)
    else:
        await referee.restart_turn()


async def evict_idle_lobby(tx: Transaction, place: Place) -> None:
    """Free a group's board from a relaxed match that has long been waiting for Ready."""
    table_id = await group_boards.table_at(tx, place)
    if not (table_id and (referee := await Referee.at(tx, table_id))):
        return
    table, board = referee.table, referee.table.shared
    if board and not (table.begun or table.timed) and tx.now - table.opened_at >= READY_WAIT:
        screen = notices.board_given_up(await BoardView.of(tx, table, board))
        await go_private(referee)
        for message_id in filter(None, (board.message_id, board.notice_id)):
            photo = message_id == board.message_id
            Removal(place=place, message_id=message_id, photo=photo).post(tx)
        send_text(tx, board.place, screen)


async def stop_without_board(referee: Referee) -> None:
    """Adjourn a match whose private board Telegram will not take, or end one that cannot be."""
    if not referee.table.begun:
        await referee.close(AbortReason.CANCELLED)
    elif referee.table.computer:
        await referee.close(AbortReason.ABANDONED)
    else:
        await adjourn(referee)


async def _referees(tx: Transaction, chat_id: int) -> list[Referee]:
    tables = await group_boards.tables_in(tx, chat_id)
    return [referee for each in tables if (referee := await Referee.at(tx, each))]
