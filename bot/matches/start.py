"""Setting up a new table."""

import secrets

from bot.chat.visit import Visit
from bot.chat.vocabulary import computer_name
from bot.matches import seating
from bot.matches.referee import Referee
from bot.matches.table import BoardMessage, Computer, SeatedPlayer, Table
from bot.play import group_boards
from bot.storage import outages
from bot.storage.places import Place
from bot.users.players import Player
from engine.verdicts import Level
from rules import BySeat, Call, Match, Say, Seat, Terms

LINK_PREFIX = "m"


def new_seed() -> str:
    return secrets.token_hex(32)


async def open_table(
    visit: Visit,
    terms: Terms,
    white: Player,
    black: Player,
    group: Place | None = None,
    *,
    rated: bool,
) -> Table:
    """On one board in the group if it has room, and otherwise in the private chats."""
    table = await _new_table(visit, terms, white, SeatedPlayer(black.id, black.name))
    table.rated, table.origin, table.origin_title = rated, group, visit.chat_title
    if group and await group_boards.occupy(visit.tx, group, table):
        table.boards = [BoardMessage(place=group, seat=None)]
    await _seat_and_draw(visit, table)
    return table


async def open_against_computer(visit: Visit, terms: Terms, level: Level) -> None:
    table = await _new_table(
        visit, terms, visit.player, SeatedPlayer(0, computer_name(visit.tr, level))
    )
    table.rated, table.computer = False, Computer(level=level)
    referee = await _seat_and_draw(visit, table)
    await referee.apply(Say(Seat.BLACK, Call.READY), visit.at)


async def _new_table(visit: Visit, terms: Terms, white: Player, black: SeatedPlayer) -> Table:
    table_id = secrets.token_urlsafe(6)
    return Table(
        id=table_id,
        match=Match.new(terms, new_seed()),
        sitters=BySeat(SeatedPlayer(white.id, white.name), black),
        boards=[],
        opened_at=visit.tx.now,
        link=visit.deep_link(f"{LINK_PREFIX}-{table_id}"),
        downtime=await outages.downtime(visit.tx),
    )


async def _seat_and_draw(visit: Visit, table: Table) -> Referee:
    table.boards = table.boards or table.private_boards()
    await seating.seat(visit.tx, table)
    referee = Referee(visit.tx, table)
    referee.redraw(*table.boards)
    return referee
