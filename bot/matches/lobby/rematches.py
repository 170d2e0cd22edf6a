"""The same two players, on the same terms, once more."""

from bot.errors import Declined
from bot.matches import fair_play, opponents, seating
from bot.matches.actions import find_seat
from bot.matches.deadlines import LONG_WAIT, READY_WAIT
from bot.matches.occasions import Occasion
from bot.matches.referee import Referee
from bot.matches.start import show_new, start_against_computer, start_match
from bot.matches.table import Table
from bot.users import Caller
from bot.users.players import Player, unreachable_text
from rules import MatchOver, OutOfPlace, Seat


async def offer_rematch(caller: Caller, table_id: str, *, accepting: bool = False) -> Table | None:
    """Note a player's request for a rematch. The second to ask starts it, and gets its table.

    With `accepting`, the player has been shown an offer, and does not mean to make one.
    """
    tr, tx, me = caller.tr, caller.tx, caller.player
    referee, seat = await find_seat(tx, table_id, me.id)
    table, terms = referee.table, referee.table.match.terms
    if table.match.result is None:
        raise OutOfPlace if table.live else MatchOver
    if table.owner:
        raise caller.stale_button()
    if not (table.computer or table.players[seat.other].id):
        raise tr.refusal("Your opponent has left the bot, so there can be no rematch.")
    if table.rematched:
        raise tr.refusal("That rematch has already begun.")
    if table.computer:
        if terms.start:
            await fair_play.require_allowed(caller, terms.start)
        await seating.require_free(caller, terms)
        again = await start_against_computer(tx, terms, me, table.computer.level)
        return await _begin(referee, again)
    if table.rematch_until and caller.at > table.rematch_until:
        table.rematch = None
    if accepting and table.rematch is None:
        raise tr.refusal("The offer of a rematch has expired.")
    if table.rematch is seat:
        raise tr.refusal("Your offer stands. Waiting for the answer.")
    opponent = await tx.load_or_new(Player, table.players[seat.other].id)
    await seating.require_free(caller, terms, opponent)
    if not (opponent.can_be_told or table.shared):
        raise Declined(unreachable_text(tr, opponent.name))
    if table.rematch:
        white, black = (me, opponent) if seat is Seat.WHITE else (opponent, me)
        return await _begin(referee, await start_match(tx, terms, white, black, rated=table.rated))
    if await opponents.has_muted(tx, opponent.id, me.id):
        raise tr.refusal("{name} is not taking challenges now.", name=opponent.name)
    table.rematch = seat
    table.rematch_until = caller.at + (READY_WAIT if table.timed else LONG_WAIT)
    await referee.show_change()
    await referee.call_player(seat.other, Occasion.REMATCH)
    return None


async def _begin(referee: Referee, again: Table) -> Table:
    table = referee.table
    await show_new(referee.tx, again, table.shared.place if table.shared else None)
    table.rematched, table.next_table = True, again.id
    await referee.show_change()
    return again
