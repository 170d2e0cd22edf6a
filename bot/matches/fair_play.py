"""Keeps the engines out of matches between people."""

from collections.abc import Sequence
from functools import lru_cache
from hashlib import blake2b

from bot.errors import Declined
from bot.long_loops import with_pauses
from bot.matches import seating
from bot.matches.table import Table
from bot.storage import Transaction
from bot.users import Caller, Player
from rules import Position, Situation, Variant
from rules.position import Side
from rules.transcript import Entry

NEAR = 4
"""Positions that differ in so few checkers have much the same best play. In sprint it is three."""


def note(tx: Transaction, table: Table) -> None:
    """Bar a relaxed match's present position from analysis. A timed match bars all positions."""
    if table.live and not (table.timed or table.computer):
        tx.command("SADD", _key(table), _fingerprint(table.match.game.position))


def drop(tx: Transaction, table: Table) -> None:
    tx.command("DEL", _key(table))


async def timed_match(tx: Transaction, player_id: int) -> Table | None:
    """The match that bars all of a player's analysis, if there is one."""
    return next((table for table in await _against_people(tx, player_id) if table.timed), None)


async def why_no_analysis(
    tx: Transaction, player: Player, situation: Situation | None = None
) -> str:
    """Why the player may not have that situation analysed or, with none given, any at all. Empty if
    they may."""
    tr, tables = player.tr, await _against_people(tx, player.id)
    if any(table.timed for table in tables):
        return tr("No hints or analysis while you are in a timed match against a person.")
    if situation and await _barred(tx, tables, [situation.position]):
        return tr("That position is too like one from a match that you are still playing.")
    return ""


async def require_allowed(caller: Caller, situation: Situation | None = None) -> None:
    if why := await why_no_analysis(caller.tx, caller.player, situation):
        raise Declined(why)


async def withheld_turns(tx: Transaction, player_id: int, entries: Sequence[Entry]) -> set[int]:
    """The numbers of the entries whose verdict would help the player in a match under way."""
    positions = [each.position for entry in entries for each in (entry.before, entry.after)]
    barred = await _barred(tx, await _against_people(tx, player_id), positions)
    return {
        number
        for number, entry in enumerate(entries)
        if not _is_opening(entry.before.position) and barred & {2 * number, 2 * number + 1}
    }


async def _against_people(tx: Transaction, player_id: int) -> list[Table]:
    return [table for table in await seating.tables_of(tx, player_id) if not table.computer]


async def _barred(tx: Transaction, tables: list[Table], positions: Sequence[Position]) -> set[int]:
    """The numbers of the positions that are near the present one at one of those tables, have
    stood on its board, or would after a play that is possible now.

    An ID does not say which game it is of, so the games are not told apart.
    """
    barred = set[int]()
    asked = {n: each for n, each in enumerate(positions) if tables and not _is_opening(each)}
    prints = {n: _fingerprint(each) for n, each in asked.items()}
    for table in tables if asked else ():
        game = table.match.game
        known = {each.decode() for each in await tx.fetch("SMEMBERS", _key(table))}
        barred |= {n for n in asked if prints[n] in known}
        if game.result or _is_opening(game.position):
            continue
        known = {_fingerprint(play.result) for play in game.legal.plays} if game.roll else set()
        most = min(NEAR, game.variant.rules.checkers)
        async for n, each in with_pauses(asked.items(), 500):
            sides = (each, each.flipped())
            if prints[n] in known or any(_apart(s, game.position) <= most for s in sides):
                barred.add(n)
    return barred


def _is_opening(position: Position) -> bool:
    """Whether at most one move has been made, as in countless games."""
    starts = (variant.rules.start for variant in Variant)
    return any(start.mine in position and _apart(position, start) <= NEAR for start in starts)


def _apart(one: Position, other: Position) -> int:
    """How many checkers must move, or go off, to turn one position into the other."""
    return sum(map(_moved, one, other))


@lru_cache(maxsize=4096)
def _moved(one: Side, other: Side) -> int:
    staying = sum(min(one.count(point), other.count(point)) for point in set(one))
    return max(len(one), len(other)) - staying


def _key(table: Table) -> str:
    """The positions that a live match has passed through, which are barred from analysis."""
    return f"positions:{table.id}"


def _fingerprint(position: Position) -> str:
    """A short hash of a position, the same whoever is on turn."""
    return blake2b(repr(sorted(position)).encode(), digest_size=6).hexdigest()
