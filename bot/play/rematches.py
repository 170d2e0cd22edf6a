"""The same two players, on the same terms, once more."""

from bot.chat.visit import Declined, Visit
from bot.matches import opponents
from bot.matches.deadlines import LONG_WAIT, READY_WAIT
from bot.matches.notices import Notice
from bot.matches.referee import Referee
from bot.play.lobby import invite_messages
from bot.play.new_match import open_against_computer, open_table
from bot.play.notice_delivery import clear_notices
from bot.play.refusal_text import why_not_me, why_not_them
from bot.users.players import Player
from rules import Seat


async def offer_rematch(
    visit: Visit, referee: Referee, seat: Seat, *, accepting: bool = False
) -> None:
    """Note a player's request for a rematch. The second player to ask starts it.

    With `accepting`, the player has been shown an offer, and does not mean to make one.
    """
    tr, tx, table = visit.tr, visit.tx, referee.table
    if table.owner:
        raise visit.stale_button()
    if not (table.computer or table.sitters[seat.other].id):
        raise Declined(tr("Your opponent has left the bot, so there can be no rematch."))
    if table.rematched:
        raise Declined(tr("That rematch has already begun."))
    if table.computer:
        if why := await why_not_me(tx, visit.player, timed=table.timed):
            raise Declined(why)
        table.rematched = True
        again = await open_against_computer(visit, table.match.terms, table.computer.level)
        table.next_table = again.id
        referee.show_change()
        return
    if table.rematch_until and visit.at > table.rematch_until:
        table.rematch = None
    if accepting and table.rematch is None:
        raise Declined(tr("The offer of a rematch has expired."))
    if table.rematch is seat:
        raise Declined(tr("Your offer stands. Waiting for the answer."))
    opponent = await tx.load_or_new(Player, table.sitters[seat.other].id)
    if why := (
        await why_not_me(tx, visit.player, timed=table.timed)
        or await why_not_them(tx, tr, opponent, timed=table.timed)
    ):
        raise Declined(why)
    if not (opponent.reachable or table.shared):
        raise Declined(tr("{name} has stopped the bot and cannot be reached.", name=opponent.name))
    if table.rematch is None:
        if await opponents.has_muted(tx, opponent.id, visit.player.id):
            raise Declined(tr("{name} is not taking challenges now.", name=opponent.name))
        table.rematch = seat
        table.rematch_until = visit.at + (READY_WAIT if table.timed else LONG_WAIT)
        referee.show_change()
        referee.call_player(seat.other, Notice.REMATCH)
        visit.toast = tr("You have offered a rematch.")
        return
    table.rematched = True
    white, black = (visit.player, opponent) if seat is Seat.WHITE else (opponent, visit.player)
    group = table.shared.place if table.shared else None
    again = await open_table(visit, table.match.terms, white, black, group, rated=table.rated)
    table.next_table = again.id
    if group and not again.shared:
        visit.send(invite_messages.taken_up(tr, again))
    clear_notices(tx, table)
    referee.show_change()
