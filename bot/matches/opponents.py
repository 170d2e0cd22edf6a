"""Whom a player has met over the board, and whom they no longer wish to hear from."""

from bot.matches.table import Table
from bot.storage import Record, Transaction
from rules import Seat

_RECENT = 8
_MOST_MUTED = 100


class KnownOpponents(Record):
    kind = "circle"

    id: int
    recent: list[int] = []
    """The ids of recent opponents, latest first."""
    muted: list[int] = []


async def opponents_of(tx: Transaction, player_id: int) -> KnownOpponents:
    return await tx.load_or_new(KnownOpponents, player_id)


async def note_meeting(tx: Transaction, table: Table) -> None:
    for seat in Seat:
        known = await opponents_of(tx, table.players[seat].id)
        known.recent = [*dict.fromkeys([table.players[seat.other].id, *known.recent])][:_RECENT]
        tx.save(known)


async def has_muted(tx: Transaction, player_id: int, other_id: int) -> bool:
    return other_id in (await opponents_of(tx, player_id)).muted


async def set_muted(tx: Transaction, player_id: int, other_id: int, muted: bool) -> None:
    known = await opponents_of(tx, player_id)
    others = [each for each in known.muted if each != other_id]
    known.muted = [other_id, *others][:_MOST_MUTED] if muted else others
    tx.save(known)
