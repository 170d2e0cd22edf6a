"""A player's ratings and totals, under the handle that finished matches know them by."""

import secrets
from collections.abc import Collection, Sequence
from datetime import datetime

from pydantic import BaseModel

from bot.locales import Translator
from bot.storage import Record, Transaction
from bot.users import Player
from bot.users.names import computer_name
from engine.verdicts import Level
from rules import Variant
from rules.rating import Rating

COMPUTERS = {level: f"#{level.value}" for level in Level}
"""The handle that stands for each level of the computer in finished matches."""

_MOST_GROUPS = 30


class Tally(BaseModel):
    """A player's totals and rating at one game, against people."""

    rating: Rating = Rating()
    matches: int = 0
    wins: int = 0
    marses: int = 0
    koks: int = 0


class PlayerStats(Record):
    kind = "career"

    id: str
    player: int
    tallies: dict[Variant, Tally] = {}
    hidden: bool = False
    in_club: bool = False
    """As the player's, for the club's rankings."""
    groups: list[int] = []
    """The groups whose rankings list the player, latest first."""
    left_early: list[datetime] = []
    """When the player lately left a rated match before both had moved."""


class GroupAlias(Record):
    """The first id of a group that has become a supergroup. Its ranking is kept under that."""

    kind = "alias"

    id: int
    first: int | None = None


async def stats_of(tx: Transaction, player: Player) -> PlayerStats:
    """A player's stats, which are created if they have none."""
    if player.handle and (stats := await tx.load(PlayerStats, player.handle)):
        return stats
    player.handle = secrets.token_urlsafe(6)
    tx.save(player)
    tx.save(stats := PlayerStats(id=player.handle, player=player.id, in_club=player.in_club))
    return stats


async def note_member(tx: Transaction, player: Player) -> None:
    """Note that a player has taken part in the club, which puts them in its rankings."""
    if not player.in_club:
        player.in_club = True
        tx.save(player)
        if player.handle and (stats := await tx.load(PlayerStats, player.handle)):
            stats.in_club = True
            publish(tx, stats)


async def first_id(tx: Transaction, chat_id: int) -> int:
    return (await tx.load_or_new(GroupAlias, chat_id)).first or chat_id


def top_key(variant: Variant, group: int | None = None) -> str:
    """A group's ranking or, with none, that of those who are `in_club`."""
    return f"top:{variant}:{group}" if group else f"top:{variant}"


def publish(tx: Transaction, stats: PlayerStats, group: int | None = None) -> None:
    """Save a player's stats and update the rankings that list them. A given group joins those."""
    if group:
        stats.groups = [*dict.fromkeys([group, *stats.groups])]
    for variant, tally in stats.tallies.items():
        for place, each in enumerate([None, *stats.groups]):
            belongs = place <= _MOST_GROUPS if each else stats.in_club
            if tally.rating.experience and not stats.hidden and belongs:
                tx.command("ZADD", top_key(variant, each), tally.rating.value, stats.id)
            else:
                tx.command("ZREM", top_key(variant, each), stats.id)
    del stats.groups[_MOST_GROUPS:]
    tx.save(stats)


async def hidden_among(tx: Transaction, players: Collection[Player]) -> set[int]:
    """The ids of those who have chosen "Hide me". Nothing that strangers can see names them."""
    stats = await tx.peek_all(PlayerStats, [player.handle for player in players if player.handle])
    return {each.player for each in stats if each.hidden}


async def names_of(tx: Transaction, tr: Translator, handles: Sequence[str]) -> list[str]:
    """The names behind the handles that finished matches hold."""
    stats = await tx.load_all(PlayerStats, handles)
    players = {p.handle: p.name for p in await tx.load_all(Player, [c.player for c in stats])}
    players |= {handle: computer_name(tr, level) for level, handle in COMPUTERS.items()}
    return [players.get(handle) or tr("Deleted player") for handle in handles]
