"""Starting a match. It has no screen at first: whoever starts it adds the ones they want."""

import secrets

from bot.matches import owners, seating
from bot.matches.referee import Referee
from bot.matches.refusals import PlayerBusy
from bot.matches.table import Computer, Owner, SeatedPlayer, Table
from bot.storage import outages
from bot.storage.store import Transaction
from bot.users.players import Player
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
    if owner and owner.kind not in owners.REGISTERED:
        raise ValueError(f"no owner of the kind {owner.kind} is registered")
    table = await _new_table(tx, terms, white, SeatedPlayer(black.id, black.name))
    table.rated, table.owner = rated, owner
    await _seat_players(tx, table)
    return table


async def start_against_computer(
    tx: Transaction, terms: Terms, player: Player, level: Level, computer_name: str
) -> Table:
    table = await _new_table(tx, terms, player, SeatedPlayer(0, computer_name))
    table.rated, table.computer = False, Computer(level=level)
    await _seat_players(tx, table)
    await Referee(tx, table).apply(Say(Seat.BLACK, Call.READY), tx.now)
    return table


async def _new_table(tx: Transaction, terms: Terms, white: Player, black: SeatedPlayer) -> Table:
    return Table(
        id=secrets.token_urlsafe(6),
        match=Match.new(terms, new_seed()),
        sitters=BySeat(SeatedPlayer(white.id, white.name), black),
        opened_at=tx.now,
        downtime=await outages.downtime(tx),
    )


async def _seat_players(tx: Transaction, table: Table) -> None:
    for player_id in (table.sitters[seat].id for seat in table.people):
        if limit := await seating.limit_reached(tx, player_id, timed=table.timed):
            raise PlayerBusy(player_id, limit)
    await seating.seat(tx, table)
    Referee(tx, table).save()
