"""The chat as a screen of a match: which boards and notices each change calls for."""

from collections.abc import Iterable

from bot.chat.visit import deep_link
from bot.matches import screens
from bot.matches.board_message import BoardMessage, Panel
from bot.matches.notices import Notice
from bot.matches.table import Table
from bot.play import group_boards, notices, relocation
from bot.play.board_delivery import redraw, remove_notice, repost
from bot.play.board_view import BoardView
from bot.play.group_results import post_result
from bot.play.notice_delivery import clear_notices, notify
from bot.storage.places import Place
from bot.storage.store import Transaction
from bot.telegram.messages import TextMessage
from rules import Ending, Seat

LINK_PREFIX = "m"


async def open_boards(
    tx: Transaction, table: Table, bot_username: str, group: Place | None = None
) -> None:
    """Give a match its boards: one in the group if that has room, or else one in each private
    chat."""
    table.link, table.origin = deep_link(bot_username, f"{LINK_PREFIX}-{table.id}"), group
    if group:
        await relocation.evict_idle_lobby(tx, group)
    if group and await group_boards.occupy(tx, group, table):
        table.boards = [BoardMessage(place=group, seat=None)]
    else:
        table.boards = table.private_boards()
    redraw(tx, table, *table.boards)


class ChatScreen(screens.MatchScreen):
    """Queues a match's boards and notices. It does nothing for a match that has no boards."""

    def next_decision(self, *, only_rolled: bool) -> None:
        table = self.table
        # The opponent learns the dice along with the play, which saves an edit.
        boards = [board for board in table.boards if table.awaits(board) or not only_rolled]
        for board in boards:
            board.panel = Panel.PLAY
            if not table.computer:  # which answers sooner than a second tap may come
                board.pressed_row = None
        if not only_rolled:
            clear_notices(self.tx, table)
        redraw(self.tx, table, *(boards if table.match.game.result else self._in_use(boards)))

    def changed(self, seat: Seat | None) -> None:
        for board in filter(self._has_idle_notice, self.table.boards):
            remove_notice(self.tx, board)
        boards = (each for each in self.table.boards if not seat or each.seat in (seat, None))
        redraw(self.tx, self.table, *self._in_use(boards))

    def turn_restarted(self) -> None:
        clear_notices(self.tx, self.table)
        self.changed(None)

    def notify(self, seat: Seat, notice: Notice) -> None:
        table = self.table
        if not table.boards or table.pages[seat]:
            return
        if notice is Notice.START and not table.shared:
            repost(self.tx, table, table.board_of(seat))
        else:
            notify(self.tx, table, seat, notice)

    async def restored(self) -> None:
        tx, table = self.tx, self.table
        if table.shared:
            await group_boards.vacate(tx, table)
            table.boards = table.private_boards()
        for board in table.boards:
            repost(tx, table, board)

    async def reseeded(self) -> None:
        for board in self.table.boards:
            view = await BoardView.of(self.tx, self.table, board)
            screen = notices.new_seed(view)
            TextMessage(place=board.place, screen=screen, silent=view.night).post(self.tx)

    async def ended(self, last_to_act: Seat | None) -> None:
        tx, table = self.tx, self.table
        clear_notices(tx, table)
        await group_boards.vacate(tx, table)
        post_result(tx, table)
        if (result := table.match.result) is None or table.shared:
            return
        # In a relaxed match, or one lost on time, a player may not be looking.
        if result.ending is Ending.TIME or not (table.timed or (last_to_act and table.computer)):
            for seat in set(table.people) - {last_to_act}:
                self.notify(seat, Notice.RESULT)

    def _has_idle_notice(self, board: BoardMessage) -> bool:
        """Whether a board's notice asks for what is no longer wanted."""
        table = self.table
        if board.notice is Notice.READY and board.notified:
            return table.match.ready[board.notified]
        return board.notice is Notice.REMATCH and table.rematch is None

    def _in_use(self, boards: Iterable[BoardMessage]) -> list[BoardMessage]:
        """Without the boards of players who are on a page, until the match has ended."""
        pages, live = self.table.pages, self.table.live
        return [board for board in boards if not (live and board.seat and pages[board.seat])]


screens.register(ChatScreen)
