"""The players who have said that they are here, and may be challenged by anyone."""

import secrets
from datetime import datetime, timedelta

from pydantic import BaseModel

from bot.matches.lobby.changes import note_change
from bot.storage import Record, Timer, Transaction
from bot.users import Caller, guest_limits
from bot.users.guest_limits import Limited

STAY = timedelta(minutes=30)
MOST_HERE = 200
MOST_OF_ONE_NETWORK = 24


class Here(BaseModel):
    ticket: str
    """Stands for the player on a button, which must not give their id away."""
    player: int
    network: str
    until: datetime
    on_page: bool = False
    """They said so on a page, where they can be asked even with no session and no chat."""


class PlayersHere(Record):
    kind = "here"

    id: str = "lobby"
    people: list[Here] = []
    """The latest to come is first."""


async def listed(tx: Transaction) -> list[Here]:
    return [e for e in (await tx.load_or_new(PlayersHere, "lobby")).people if e.until > tx.now]


async def come(caller: Caller, *, on_page: bool = False) -> None:
    """Be listed for a while from now."""
    tx, me = caller.tx, caller.player
    here = await tx.load_or_new(PlayersHere, "lobby")
    others = [each for each in here.people if each.player != me.id and each.until > tx.now]
    network = me.network * me.guest
    neighbours = sum(each.network == network for each in others) * me.guest
    if len(others) >= MOST_HERE or neighbours >= MOST_OF_ONE_NETWORK:
        raise caller.tr.refusal("The list is full. Challenge someone who is on it.")
    await guest_limits.spend(caller, Limited.MATCHES)
    ticket = next((e.ticket for e in here.people if e.player == me.id), secrets.token_urlsafe(6))
    own = Here(ticket=ticket, player=me.id, network=network, until=tx.now + STAY, on_page=on_page)
    await _keep(tx, here, [own, *others])


async def leave(tx: Transaction, player_id: int) -> None:
    here = await tx.load_or_new(PlayersHere, "lobby")
    if any(each.player == player_id for each in here.people):
        await _keep(tx, here, [each for each in here.people if each.player != player_id])


async def hand_over(tx: Transaction, guest_id: int, player_id: int) -> None:
    people = await listed(tx)
    if all(each.player != player_id for each in people):
        for each in (each for each in people if each.player == guest_id):
            each.player = player_id
            await _keep(tx, await tx.load_or_new(PlayersHere, "lobby"), people)


async def _keep(tx: Transaction, here: PlayersHere, people: list[Here]) -> None:
    here.people = people
    tx.save(here)
    EXPIRY.set(tx, here.id, min((each.until for each in people), default=None))
    await note_change(tx)


async def _expire(tx: Transaction, _: str) -> None:
    here = await tx.load_or_new(PlayersHere, "lobby")
    await _keep(tx, here, [each for each in here.people if each.until > tx.now])


EXPIRY = Timer("here", _expire)
