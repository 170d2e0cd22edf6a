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
from rules import Call, Played, Say, Seat, Terms, TimeControl, Variant

USUAL_LENGTHS = (1, 3, 5, 7)


class LastComputerSetup(Record):
    """What a player last chose for a match against the computer."""

    kind = "sparring"

    id: int
    level: Level = Level.AMATEUR
    game: Variant = Variant.LONG
    """What the site's one button starts."""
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
    terms = await _terms(caller, variant)
    await drop_unbegun(caller)
    await seating.require_free(caller, terms)
    return await show_new(tx, await start_against_computer(tx, terms, caller.player, last.level))


async def play_at_once(caller: Caller, variant: Variant) -> Table:
    """Start a match with the first dice thrown. Asked twice, it gives the same match."""
    tx, level = caller.tx, (await caller.tx.load_or_new(LastComputerSetup, caller.player.id)).level
    for table in await seating.tables_of(tx, caller.player.id):
        if table.computer and table.begun and not _has_moved(table):
            if (table.match.terms, table.computer.level) == (await _terms(caller, variant), level):
                return table
            await Referee(tx, table).close(AbortReason.CANCELLED)
    table = await play_computer(caller, variant)
    await Referee(tx, table).apply(Say(Seat.WHITE, Call.READY), tx.now)
    return table


async def play_meanwhile(caller: Caller, variant: Variant) -> Table:
    """A game for someone who waits for a person. It has no clock, so it can be left at any moment.
    One that was left so is taken up again."""
    tx, me = caller.tx, caller.player
    for table in await seating.tables_of(tx, me.id):
        if (
            table.computer
            and table.begun
            and not table.timed
            and table.match.terms.variant is variant
        ):
            return table
    terms = Terms(variant, 1, TimeControl.relaxed())
    await seating.require_free(caller, terms)
    level = (await tx.load_or_new(LastComputerSetup, me.id)).level
    table = await show_new(tx, await start_against_computer(tx, terms, me, level))
    await Referee(tx, table).apply(Say(Seat.WHITE, Call.READY), tx.now)
    return table


def _has_moved(table: Table) -> bool:
    plays = (each for each in table.last_events if isinstance(each, Played) and not each.forced)
    return table.events > len(table.last_events) or any(each.seat is Seat.WHITE for each in plays)


async def _terms(caller: Caller, variant: Variant) -> Terms:
    last = await caller.tx.load_or_new(LastComputerSetup, caller.player.id)
    terms = Setup(variant, last.length).terms(caller.tx.settings.delay)
    return terms if last.timed else replace(terms, control=TimeControl.relaxed())
