"""The matches' part in joining a guest to another account, or in renaming one."""

from dataclasses import replace

from bot.matches import opponents, seating
from bot.matches.lobby import invites, players_here, seek_alerts
from bot.matches.lobby.changes import note_change
from bot.matches.referee import Referee
from bot.matches.table import SeatedPlayer, Table
from bot.matches.table_events import SeatTakenOver
from bot.storage import Transaction
from bot.users import Caller, Player, data_index


async def hand_over(caller: Caller, guest: Player, player: Player) -> None:
    tx, live = caller.tx, await seating.tables_of(caller.tx, guest.id)
    if any(table.seat_of(player.id) for table in live):
        raise caller.tr.refusal("Those two accounts are playing each other. End that match first.")
    if all([await seating.timed_table(tx, each.id) for each in (guest, player)]):
        raise caller.tr.refusal("Both accounts are in a timed match. Finish one of them first.")
    for table in live + await data_index.find(tx, guest.id, Table):
        if (seat := table.seat_of(guest.id)) and not table.seat_of(player.id):
            await (referee := Referee(tx, table)).give_back_lost_time()
            table.players = table.players.set(seat, SeatedPlayer(player.id, player.name))
            if table.live:
                await seating.seat(tx, table)
            else:
                data_index.note(tx, player.id, table)
            await tx.emit(SeatTakenOver(table, seat))
            await referee.show_change(None if table.live else seat)
    tx.erase(seating.Seating, guest.id)
    for invite in await invites.open_invites(tx, guest.id):
        invite.owner = invite.host = player.id
        await invites.publish(tx, invite)
    for invite in await data_index.find(tx, guest.id, invites.Invite):
        invite.host, invite.guest = (
            player.id if e == guest.id else e for e in (invite.host, invite.guest)
        )
        invite.owner = invite.host or invite.owner
        if invite.aim and invite.aim.id == guest.id:
            invite.aim = replace(invite.aim, id=player.id)
        tx.save(invite, invites.REMEMBERED)
        data_index.note(tx, player.id, invite)
    data_index.drop(tx, guest.id)
    await opponents.hand_over(tx, guest.id, player.id)
    await players_here.hand_over(tx, guest.id, player.id)
    await seek_alerts.hand_over(tx, guest.id, player.id)


async def rename(tx: Transaction, player: Player) -> None:
    await note_change(tx)
    for table in await seating.tables_of(tx, player.id) + await data_index.find(
        tx, player.id, Table
    ):
        if (seat := table.seat_of(player.id)) and (referee := await Referee.at(tx, table.id)):
            table.players = table.players.set(seat, SeatedPlayer(player.id, player.name))
            if table.live:
                await referee.show_change()
            referee.save()
