"""Fresh dice for a match that has come back from a backup.

It may have gone on or ended since, and then its players know the rolls that its seed would give.
"""

from dataclasses import replace

from bot.matches.referee import Referee
from bot.matches.start import new_seed
from bot.matches.table import Table
from bot.matches.table_events import Reseeded
from bot.storage import Timer, Transaction


def reseed(table: Table) -> None:
    """Give the table a new seed. Whoever stores it must set `ANNOUNCE` too."""
    table.match = replace(table.match, dice=table.match.dice.reseeded(new_seed()))


async def _announce(tx: Transaction, table_id: str) -> None:
    if (referee := await Referee.at(tx, table_id)) and referee.table.live:
        await tx.emit(Reseeded(referee.table))
        await referee.show_change()


ANNOUNCE = Timer("reseeded", _announce)
