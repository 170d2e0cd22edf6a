"""Erasing all that is stored of a person, or hiding their name."""

from typing import NamedTuple

from bot.club import erasure as club
from bot.club import organisers
from bot.coach import match_files
from bot.coach.analysis import Questions
from bot.coach.computer_matches import LastComputerSetup
from bot.coach.own_errors import Blunders, ErrorRates
from bot.coach.reviews import ReviewQueue
from bot.history import player_stats, results
from bot.learn import daily
from bot.learn.progress import Progress, Solver
from bot.matches import erasure as play
from bot.storage import Place, Timer, Transaction, disk_purge
from bot.storage.revocations import Revoked
from bot.tournaments import erasure as tournaments
from bot.users import Caller, Player, data_index


class PersonErased(NamedTuple):
    """The event on which a screen deletes its own records of a person."""

    id: int


async def forget(caller: Caller, *, dry_run: bool = False) -> None:
    """Erase someone at their own request. A dry run only checks that they are free to go."""
    if caller.player.organiser:
        await organisers.remove(caller, caller.player.id, dry_run=dry_run)
    if not dry_run:
        await _erase(caller.tx, caller.player)
        Revoked.ACCOUNT.note(caller.tx, caller.player.id)


async def set_hidden(caller: Caller, hidden: bool) -> None:
    """Take a player's name off all that strangers can see, or put it back."""
    stats = await player_stats.stats_of(caller.tx, caller.player)
    stats.hidden = hidden
    player_stats.publish(caller.tx, stats)
    await tournaments.show_names_anew(caller.tx, caller.player.id)


async def _erase(tx: Transaction, player: Player) -> None:
    await tournaments.forget(tx, player.id)
    await play.forget(tx, player)
    await club.forget(tx, player.id)
    await results.erase(tx, player)
    await match_files.forget(tx, player.id)
    for kind in (LastComputerSetup, Questions, ReviewQueue, ErrorRates, Blunders, Progress, Solver):
        tx.erase(kind, player.id)
    await tx.emit(PersonErased(player.id))
    daily.stop(tx, Place(player.id))
    data_index.drop(tx, player.id)
    tx.delete(player)
    disk_purge.request(tx)


async def _erase_again(tx: Transaction, player_id: str) -> None:
    if player := await tx.load(Player, player_id):
        await _erase(tx, player)


AGAIN = Timer("erased", _erase_again)
"""Erases someone who has come back with a restored backup."""
