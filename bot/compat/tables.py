"""The functions and methods that worked on a table and its chat boards together."""

from collections.abc import Sequence
from datetime import datetime

from bot.chat.visit import Visit
from bot.chat.vocabulary import phrase_lines
from bot.matches import adjournment
from bot.matches.action_log import log_action, read_log
from bot.matches.board_message import BoardMessage
from bot.matches.finish import finish_table
from bot.matches.notices import Notice
from bot.matches.referee import Referee
from bot.matches.table import Table
from bot.play import board_delivery, group_boards, notice_delivery
from bot.play.board_view import BoardView
from bot.play.group_results import post_result
from bot.play.refusal_text import declining
from bot.storage.store import Transaction
from rules import Action, BySeat, Dice, Match, Seat


def redraw(self: Referee, *boards: BoardMessage) -> None:
    board_delivery.redraw(self.tx, self.table, *boards)
    self.save()


def repost(self: Referee, board: BoardMessage) -> None:
    board_delivery.repost(self.tx, self.table, board)
    self.save()


def notify(self: Referee, seat: Seat, notice: Notice) -> None:
    self.call_player(seat, notice)


def clear_notices(self: Referee) -> None:
    notice_delivery.clear_notices(self.tx, self.table)


async def refresh(self: Referee, board: BoardMessage, seat: Seat, at: datetime) -> None:
    if self.table.awaits(board):
        await self.pause_for_redraw(seat, at)
    redraw(self, board)


async def note_shown(self: Referee, board: BoardMessage, cue: int) -> None:
    await board_delivery.start_clock(self, board, cue)


async def clear_away(tx: Transaction, table: Table, unlogged: Sequence[Action]) -> None:
    logged = [action for action, _ in await read_log(tx, table)]
    if logged[len(logged) - len(unlogged) :] != [*unlogged]:
        for action in unlogged:
            log_action(tx, table, action, tx.now)
    await group_boards.vacate(tx, table)
    post_result(tx, table)
    await finish_table(tx, table)


async def resume(visit: Visit, referee: Referee, seat: Seat) -> None:
    with declining(visit.tr):
        await adjournment.resume(referee, seat, visit.at)


def phrases_text(dice: Dice, names: BySeat[str]) -> str:
    return phrase_lines(dice.phrases, names)


def _match(self: BoardView) -> Match:
    return self.table.match


match = property(_match)
