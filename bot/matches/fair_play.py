"""Keeps the engines out of matches between people."""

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
    tr = player.tr
    for table in await seating.tables_of(tx, player.id):
        if table.computer:
            continue
        if table.timed:
            return tr("No hints or analysis while you are in a timed match against a person.")
        if situation and await _is_from_match(tx, table, situation):
            return tr("That position is from a match that you are still playing against a person.")
    return ""


async def _is_from_match(tx: Transaction, table: Table, situation: Situation) -> bool:
    """Whether the position has stood on the board, or would after a play that is possible now."""
    game, mark = table.match.game, _fingerprint(situation.position)
    if game.variant is not situation.variant:
        return False
    if game.roll and any(_fingerprint(play.result) == mark for play in game.legal.plays):
        return True
    return bool(await tx.fetch("SISMEMBER", _key(table), mark))


def _key(table: Table) -> str:
    return f"positions:{table.id}"


def _fingerprint(position: Position) -> str:
    """A short hash of a position, the same whoever is on turn."""
    return blake2b(repr(sorted(position)).encode(), digest_size=6).hexdigest()
