"""Keeps the engines out of matches between people."""

from collections.abc import Sequence
from hashlib import blake2b

from bot.matches import seating
from bot.matches.table import Table
from bot.storage.store import Transaction
from bot.users.players import Player
from rules import Position, Situation


def note(tx: Transaction, table: Table) -> None:
    """Bar a relaxed match's present position from analysis. A timed match bars all positions."""
    if table.live and not (table.timed or table.computer):
        tx.command("SADD", _key(table), _fingerprint(table.match.game.position))


def drop(tx: Transaction, table: Table) -> None:
    tx.command("DEL", _key(table))


async def why_no_analysis(
    tx: Transaction, player: Player, situation: Situation | None = None
) -> str:
    """Why the player may not have that situation analysed or, with none given, any at all. Empty if
    they may."""
    return await why_no_review(tx, player, [situation] if situation else [])


async def why_no_review(tx: Transaction, player: Player, situations: Sequence[Situation]) -> str:
    """Like `why_no_analysis`, for many situations at once."""
    tr = player.tr
    for table in await seating.tables_of(tx, player.id):
        if table.computer:
            continue
        if table.timed:
            return tr("No hints or analysis while you are in a timed match against a person.")
        variant = table.match.game.variant
        asked = {_fingerprint(each.position) for each in situations if each.variant is variant}
        if asked and asked & await _barred(tx, table):
            return tr("That position is from a match that you are still playing against a person.")
    return ""


async def _barred(tx: Transaction, table: Table) -> set[str]:
    """The positions that have stood on the board, or would after a play that is possible now."""
    game = table.match.game
    next_ones = {_fingerprint(play.result) for play in game.legal.plays} if game.roll else set()
    return next_ones | {each.decode() for each in await tx.fetch("SMEMBERS", _key(table))}


def _key(table: Table) -> str:
    return f"positions:{table.id}"


def _fingerprint(position: Position) -> str:
    """A short hash of a position, the same whoever is on turn."""
    return blake2b(repr(sorted(position)).encode(), digest_size=6).hexdigest()
