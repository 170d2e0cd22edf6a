"""The same two players, on the same terms, once more."""

from bot.play import seating
from bot.play.referee import Referee
from bot.play.tables import Notice
from bot.players import Player
from bot.visits import Declined, Visit
from rules import Seat


async def offer_rematch(visit: Visit, referee: Referee, seat: Seat) -> None:
    """The second player to ask starts it."""
    tr, tx, table = visit.tr, visit.tx, referee.table
    if table.rematched:
        raise Declined(tr("That rematch has already begun."))
    if table.rematch is seat:
        raise Declined(tr("Your offer stands. Waiting for the answer."))
    if await seating.timed_table(tx, visit.player.id):
        raise Declined(tr("Finish your timed match first. /board brings it back."))
    opponent = await tx.load_or_new(Player, table.sitters[seat.other].id)
    if await seating.timed_table(tx, opponent.id):
        raise Declined(tr("{name} is in another match now. Try again later.", name=opponent.name))
    if not opponent.reachable:
        raise Declined(tr("{name} has stopped the bot and cannot be reached.", name=opponent.name))
    if table.rematch is None:
        table.rematch = seat
        referee.redraw(table.board_of(seat))
        referee.notify(table.board_of(seat.other), Notice.REMATCH)
        return
    table.rematched = True
    pair = (visit.player, opponent) if seat is Seat.WHITE else (opponent, visit.player)
    await Referee.open(tx, table.match.terms, *pair)
    referee.clear_notices()
    referee.redraw(*table.boards)
