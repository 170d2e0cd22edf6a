"""Erasing all that is stored of a person, or hiding their name."""

from typing import NamedTuple

from bot.club import erasure as club
from bot.club import organisers
from bot.coach import match_files
from bot.coach.analysis import PageQuestion, Questions
from bot.coach.computer_matches import LastComputerSetup
from bot.coach.own_errors import Blunders, ErrorRates
from bot.coach.reviews import ReviewQueue
from bot.history import player_stats, results
from bot.learn import daily
from bot.learn.progress import Progress, Solver
from bot.matches import erasure as play
from bot.matches.lobby.changes import note_change
from bot.storage import Place, Timer, Transaction, disk_purge
from bot.storage.revocations import Revoked
from bot.tournaments import erasure as tournaments
from bot.users import Caller, Player, data_index, guests, sessions
from bot.users.players import is_guest


class PersonErased(NamedTuple):
    """The event on which a screen deletes its own records of a person."""

    id: int


async def forget(caller: Caller, *, dry_run: bool = False) -> None:
    """Erase someone at their own request. A dry run only checks that they are free to go."""
    if caller.player.organiser:
        await organisers.remove(caller, caller.player.id, dry_run=dry_run)
    if not dry_run:
        tx, me = caller.tx, caller.player
        for each in (me.id, *(await sessions.account_of(tx, me.id)).joined):
            Revoked.ACCOUNT.note(tx, each, keep=sessions.IDLE if is_guest(each) else None)
        await erase(tx, me)


async def set_hidden(caller: Caller, hidden: bool) -> None:
    """Take a player's name off all that strangers can see, or put it back."""
    stats = await player_stats.stats_of(caller.tx, caller.player)
    stats.hidden = hidden
    player_stats.publish(caller.tx, stats)
    await tournaments.show_names_anew(caller.tx, caller.player.id)
    await note_change(caller.tx)


async def erase(tx: Transaction, player: Player) -> None:
    await tournaments.forget(tx, player.id)
    await play.forget(tx, player)
    await club.forget(tx, player.id)
    await results.erase(tx, player)
    await match_files.forget(tx, player.id)
    coaching = LastComputerSetup, Questions, PageQuestion, ReviewQueue, ErrorRates, Blunders
    for kind in (*coaching, Progress, Solver):
        tx.erase(kind, player.id)
    await tx.emit(PersonErased(player.id))
    daily.stop(tx, Place(player.id))
    data_index.drop(tx, player.id)
    await sessions.erase(tx, player.id)
    tx.command("SREM", guests.KEY, player.id)
    tx.delete(player)
    disk_purge.request(tx)


async def _erase_again(tx: Transaction, player_id: str) -> None:
    if player := await tx.load(Player, player_id):
        await erase(tx, player)


AGAIN = Timer("erased", _erase_again)
"""Erases someone who has come back with a restored backup."""


async def _check_idle(tx: Transaction, player_id: str) -> None:
    if player := await tx.load(Player, player_id):
        await sessions.end_unused(tx, player)
        if player.guest and not player.on_site:
            await organisers.hand_over(tx, player, None)
            await tournaments.release(tx, player.id)
            await erase(tx, player)


IDLE = Timer(sessions.IDLE_TIMER, _check_idle)
"""Ends a person's unused sessions, and erases a guest who is left with none."""
