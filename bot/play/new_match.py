"""Starting a match from the chat, with its boards."""

from bot.chat.visit import Visit
from bot.chat.vocabulary import computer_name
from bot.matches import start
from bot.matches.table import Table
from bot.play.board_delivery import keep_row_clear
from bot.play.chat_screen import open_boards
from bot.play.engine_check import require_engine
from bot.storage.places import Place
from bot.users.players import Player
from engine.verdicts import Level
from rules import Seat, Terms


async def open_table(
    visit: Visit,
    terms: Terms,
    white: Player,
    black: Player,
    group: Place | None = None,
    *,
    rated: bool,
) -> Table:
    table = await start.start_match(visit.tx, terms, white, black, rated=rated)
    table.origin_title = visit.chat_title
    await open_boards(visit.tx, table, visit.bot_username, group)
    if seat := table.seat_of(visit.player.id):
        keep_row_clear(visit.tx, table, seat, visit.pressed_row)
    return table


async def open_against_computer(visit: Visit, terms: Terms, level: Level) -> Table:
    require_engine(visit.tr, terms.variant)
    name = computer_name(visit.tr, level)
    table = await start.start_against_computer(visit.tx, terms, visit.player, level, name)
    await open_boards(visit.tx, table, visit.bot_username)
    keep_row_clear(visit.tx, table, Seat.WHITE, visit.pressed_row)
    return table
