"""The matches' part in erasing a person."""

from bot.matches import opponents, seating
from bot.matches.lobby import invites, players_here, seek_alerts
from bot.matches.lobby.invites import Invite, InviteStatus, OpenInvites
from bot.matches.referee import Referee
from bot.matches.seating import Seating
from bot.matches.table import AbortReason, SeatedPlayer, Table
from bot.matches.table_events import SeatErased
from bot.storage import Transaction
from bot.users import Player, data_index
from rules import Call, Say

_NOBODY = 0


async def forget(tx: Transaction, player: Player) -> None:
    player_id = player.id
    live = await seating.tables_of(tx, player_id)
    for table in live:
        if (referee := await Referee.at(tx, table.id)) and (seat := table.seat_of(player_id)):
            if table.begun:
                # As of the clock's start, or an outage that is not yet recorded might win it.
                at = table.match.clock.started or tx.now
                await referee.apply(Say(seat, Call.RESIGN_MATCH), at)
            else:
                await referee.close(AbortReason.CANCELLED)
    for table in live + await data_index.find(tx, player_id, Table):
        if seat := table.seat_of(player_id):
            await _remove_from_opponents(tx, table.players[seat.other].id, player_id)
            other = await tx.load_or_new(Player, table.players[seat.other].id)
            table.players = table.players.set(
                seat, SeatedPlayer(_NOBODY, other.tr("Deleted player"))
            )
            await tx.emit(SeatErased(table, seat, was_live=table in live))
            offered, table.rematch, table.rematched = table.rematch, None, True
            referee = Referee(tx, table)
            if offered:
                await referee.show_change()
            referee.save()
    # An invite that names them by a typed username is in nobody's index.
    others = await tx.peek_every(Invite) if player.username else []
    aimed = [each.id for each in others if each.aim and each.aim.fits(player_id, player.username)]
    for invite in await data_index.find(tx, player_id, Invite) + await tx.load_all(Invite, aimed):
        if invite.id in aimed or player_id in invite.people:
            await _remove_from_invite(tx, invite, player_id)
    await players_here.leave(tx, player_id)
    seek_alerts.erase(tx, player_id)
    known = await opponents.opponents_of(tx, player_id)
    for rival in known.recent:
        await _remove_from_opponents(tx, rival, player_id)
    for kind in (Seating, OpenInvites, opponents.KnownOpponents):
        tx.erase(kind, player_id)


async def _remove_from_opponents(tx: Transaction, owner: int, player_id: int) -> None:
    """Take a player off opponents' recent lists. A mute stays, or erasure would undo it."""
    known = await opponents.opponents_of(tx, owner)
    if player_id in known.recent:
        known.recent.remove(player_id)
        tx.save(known)


async def _remove_from_invite(tx: Transaction, invite: Invite, player_id: int) -> None:
    """Take a player's name off an invite. It is kept, so that its link says what became of it."""
    was_open = invite.status is InviteStatus.OPEN
    invite.status = InviteStatus.CANCELLED if was_open else invite.status
    invite.cards = [card for card in invite.cards if was_open and card.place.chat_id != player_id]
    invite.guest = invite.aim = invite.table = None
    if invite.host == player_id:
        invite.host = invite.owner = _NOBODY
    await invites.publish(tx, invite)
