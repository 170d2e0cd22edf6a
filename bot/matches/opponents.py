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
    """The ids of recent opponents who can be challenged in the chat, latest first."""
    muted: list[int] = []


async def opponents_of(tx: Transaction, player_id: int) -> KnownOpponents:
    return await tx.load_or_new(KnownOpponents, player_id)


async def note_meeting(tx: Transaction, table: Table) -> None:
    for seat in (each for each in Seat if not table.is_guest(each.other)):
        known = await opponents_of(tx, table.players[seat].id)
        known.recent = [*dict.fromkeys([table.players[seat.other].id, *known.recent])][:_RECENT]
        tx.save(known)


async def has_muted(tx: Transaction, player_id: int, other_id: int) -> bool:
    return other_id in (await opponents_of(tx, player_id)).muted


async def either_has_muted(tx: Transaction, one: int, other: int) -> bool:
    return await has_muted(tx, one, other) or await has_muted(tx, other, one)


async def set_muted(tx: Transaction, player_id: int, other_id: int, muted: bool) -> None:
    known = await opponents_of(tx, player_id)
    others = [each for each in known.muted if each != other_id]
    known.muted = [other_id, *others][:_MOST_MUTED] if muted else others
    tx.save(known)


async def hand_over(tx: Transaction, guest_id: int, player_id: int) -> None:
    """Add a guest's opponents to those of the player whom the guest has become."""
    theirs, own = await opponents_of(tx, guest_id), await opponents_of(tx, player_id)
    met = (each for each in (*theirs.recent, *own.recent) if each not in (guest_id, player_id))
    own.recent = [*dict.fromkeys(met)][:_RECENT]
    own.muted = [e for e in dict.fromkeys(own.muted + theirs.muted) if e != player_id][:_MOST_MUTED]
    tx.save(own)
