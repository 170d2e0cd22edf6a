"""Erasing all that is stored of a person."""

from bot.chat import prompts
from bot.club import erasure as club
from bot.computer import match_files
from bot.computer.analysis import Questions
from bot.computer.own_errors import Blunders, ErrorRates
from bot.computer.reviews import ReviewQueue
from bot.computer.setup import LastComputerSetup
from bot.history import results
from bot.learn import daily
from bot.learn.courses import Progress
from bot.learn.solving import Solver
from bot.play import erasure as play
from bot.storage import disk_purge
from bot.storage.places import Place
from bot.storage.store import Transaction
from bot.storage.timers import Timer
from bot.tournaments import erasure as tournaments
from bot.users import data_index
from bot.users.players import Player


async def erase(tx: Transaction, player: Player) -> None:
    await tournaments.forget(tx, player.id)
    await play.forget(tx, player)
    await club.forget(tx, player.id)
    await results.erase(tx, player)
    await match_files.forget(tx, player.id)
    for kind in (LastComputerSetup, Questions, ReviewQueue, ErrorRates, Blunders, Progress, Solver):
        tx.erase(kind, player.id)
    await prompts.take(tx, player.id)
    daily.stop(tx, Place(player.id))
    data_index.drop(tx, player.id)
    tx.delete(player)
    disk_purge.request(tx)


async def _erase_again(tx: Transaction, player_id: str) -> None:
    if player := await tx.load(Player, player_id):
        await erase(tx, player)


AGAIN = Timer("erased", _erase_again)
"""Erases someone who has come back with a restored backup."""
