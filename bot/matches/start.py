"""Starting a match. No screen shows it until `show_new` is called."""

import secrets

from bot.engines import require_engine
from bot.matches import computer_load, seating
from bot.matches.referee import Referee
from bot.matches.refusals import PlayerBusy
from bot.matches.table import Computer, Owner, SeatedPlayer, Table
from bot.matches.table_events import MatchOpened
from bot.storage import Place, Transaction, outages
from bot.users import Player
from bot.users.names import computer_name
from engine.verdicts import Level
from rules import BySeat, Call, Match, Say, Seat, Terms


def new_seed() -> str:
    return secrets.token_hex(32)


async def start_match(
    tx: Transaction,
    terms: Terms,
    white: Player,
    black: Player,
    *,
    rated: bool = True,
    owner: Owner | None = None,
) -> Table:
    """Seat two people, who must then say Ready. Raises `PlayerBusy` if either cannot sit down."""
    if white.id == black.id:
        raise ValueError("a match needs two different players")
    if owner and owner.kind not in tx.store.owners:
        raise ValueError(f"no owner of the kind {owner.kind} is wired")
    table = await _new_table(tx, terms, white, SeatedPlayer(black.id, black.name))
    table.rated, table.owner = rated and not (white.guest or black.guest), owner
    await _seat_players(tx, table)
    return table


async def start_against_computer(
    tx: Transaction, terms: Terms, player: Player, level: Level
) -> Table:
    require_engine(player.tr, terms.variant)
    await computer_load.require_room(tx, player, level)
    table = await _new_table(tx, terms, player, SeatedPlayer(0, computer_name(player.tr, level)))
    table.rated, table.computer = False, Computer(level=level)
    await _seat_players(tx, table)
    computer_load.note(tx, table)
    await Referee(tx, table).apply(Say(Seat.BLACK, Call.READY), tx.now)
    return table


async def show_new(tx: Transaction, table: Table, group: Place | None = None) -> Table:
    """Have a new match shown to its players, or in the group where it was agreed."""
    table.origin = group
    await tx.emit(MatchOpened(table))
    return table


async def _new_table(tx: Transaction, terms: Terms, white: Player, black: SeatedPlayer) -> Table:
    return Table(
        id=secrets.token_urlsafe(6),
        match=Match.new(terms, new_seed()),
        players=BySeat(SeatedPlayer(white.id, white.name), black),
        opened_at=tx.now,
        downtime=await outages.downtime(tx),
    )


async def _seat_players(tx: Transaction, table: Table) -> None:
    for player_id in (table.players[seat].id for seat in table.people):
        if limit := await seating.limit_reached(tx, player_id, timed=table.timed):
            raise PlayerBusy(player_id, limit)
    await seating.seat(tx, table)
    Referee(tx, table).save()
