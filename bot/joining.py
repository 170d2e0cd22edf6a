"""Joining a guest to another account, and renaming one: what changes who a guest is everywhere."""

from typing import NamedTuple

from bot import erasure
from bot.club import joining as club
from bot.history import joining as history
from bot.learn import joining as learning
from bot.matches import joining as matches
from bot.tournaments import joining as tournaments
from bot.users import Caller, Player, guests, sessions


class GuestJoined(NamedTuple):
    """The event on which a screen hands its own records of a guest over to the player."""

    guest: int
    player: int


async def join(caller: Caller, guest: Player, player: Player) -> None:
    """Give all that the guest has to the player, and end the guest. A link has proved that the
    caller is both."""
    tx = caller.tx
    await matches.hand_over(caller, guest, player)
    async with tournaments.handing_over(caller, guest, player):
        await club.hand_over(tx, guest, player)
    await history.hand_over(tx, guest, player)
    await learning.hand_over(tx, guest, player)
    await sessions.hand_over(tx, guest, player)
    await tx.emit(GuestJoined(guest.id, player.id))
    await erasure.erase(tx, guest)


async def rename(caller: Caller, typed: str) -> None:
    """Give a guest another name. A Telegram player has the name that Telegram gives."""
    me = caller.player
    if me.guest and (name := guests.checked_name(caller.tr, typed)) != me.name:
        old, me.name = me.name, name
        caller.tx.save(me)
        await matches.rename(caller.tx, me)
        await tournaments.rename(caller.tx, me, old)
