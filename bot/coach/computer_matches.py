"""Starting a match against the computer."""

from dataclasses import replace

from bot.coach import analysis
from bot.matches import seating
from bot.matches.lobby.match_setup import Setup
from bot.matches.referee import Referee
from bot.matches.start import show_new, start_against_computer
from bot.matches.table import AbortReason, Table
from bot.storage import Record
from bot.users import Caller
from engine.verdicts import Level
from rules import Call, Played, Say, Seat, Situation, Terms, TimeControl, Variant
from rules.plays import is_stuck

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
    level = (await caller.tx.load_or_new(LastComputerSetup, caller.player.id)).level
    return await _start(caller, await _terms(caller, variant), level)


async def play_at_once(caller: Caller, variant: Variant) -> Table:
    """Like `play_computer`, with the first dice thrown."""
    level = (await caller.tx.load_or_new(LastComputerSetup, caller.player.id)).level
    return await _begin(caller, await _terms(caller, variant), level)


async def play_first_game(caller: Caller, variant: Variant) -> Table:
    """The game that ends a course: against the easiest level, which then stays the chosen one."""
    caller.tx.save(LastComputerSetup(id=caller.player.id, level=Level.BEGINNER, game=variant))
    return await play_at_once(caller, variant)


async def play_out(caller: Caller, situation: Situation, level: Level) -> Table:
    """Play White from a position that the player has set up. Outside a match it is one game."""
    tr, start = caller.tr, analysis.checked(caller.tr, situation)
    await analysis.require_allowed(caller, start)
    if is_stuck(start.variant, start.position):
        raise tr.refusal("Nobody can move in that position.")
    if not start.length:
        start = Situation(start.variant, start.position, start.turn, start.roll, length=1)
    cube = start.cube is not None or start.crawford
    return await _begin(
        caller, Terms(start.variant, start.length, TimeControl.relaxed(), cube, start), level
    )


async def _begin(caller: Caller, terms: Terms, level: Level) -> Table:
    """Start a match with no wait for Ready. Asked twice, it gives the same match."""
    tx = caller.tx
    for table in await seating.tables_of(tx, caller.player.id):
        if table.computer and table.begun and not _has_moved(table):
            if (table.match.terms, table.computer.level) == (terms, level):
                return table
            await Referee(tx, table).close(AbortReason.CANCELLED)
    table = await _start(caller, terms, level)
    await Referee(tx, table).apply(Say(Seat.WHITE, Call.READY), tx.now)
    return table


async def _start(caller: Caller, terms: Terms, level: Level) -> Table:
    tx = caller.tx
    await drop_unbegun(caller)
    await seating.require_free(caller, terms)
    return await show_new(tx, await start_against_computer(tx, terms, caller.player, level))


async def play_meanwhile(caller: Caller, variant: Variant) -> Table:
    """A game for someone who waits for a person. It has no clock, so it can be left at any moment.
    One that was left so is taken up again."""
    tx, me = caller.tx, caller.player
    for table in await seating.tables_of(tx, me.id):
        if (
            table.computer
            and table.begun
            and not (table.timed or table.match.terms.start)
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
