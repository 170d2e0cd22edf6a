"""Starting a match against the computer."""

from dataclasses import replace

from bot.matches import seating
from bot.matches.lobby.match_setup import Setup
from bot.matches.referee import Referee
from bot.matches.start import show_new, start_against_computer
from bot.matches.table import AbortReason, Table
from bot.storage import Record
from bot.users import Caller
from engine.verdicts import Level
from rules import TimeControl, Variant

USUAL_LENGTHS = (1, 3, 5, 7)


class LastComputerSetup(Record):
    """What a player last chose for a match against the computer."""

    kind = "sparring"

    id: int
    level: Level = Level.AMATEUR
    length: int = 1
    timed: bool = False
    """Whether a sprint has its clock."""


async def drop_unbegun(caller: Caller) -> None:
    """Cancel a computer match that was never begun, such as a doubled press leaves."""
    for table in await seating.tables_of(caller.tx, caller.player.id):
        if table.computer and not table.begun:
            await Referee(caller.tx, table).close(AbortReason.CANCELLED)


async def play_computer(caller: Caller, variant: Variant) -> Table:
    """Start a match at the level and on the terms that the player chose last."""
    tx, last = caller.tx, await caller.tx.load_or_new(LastComputerSetup, caller.player.id)
    terms = Setup(variant, last.length).terms(tx.settings.delay)
    terms = terms if last.timed else replace(terms, control=TimeControl.relaxed())
    await drop_unbegun(caller)
    await seating.require_free(caller, terms)
    return await show_new(tx, await start_against_computer(tx, terms, caller.player, last.level))
