"""The best players of a game, and a player's score against each opponent."""

from collections.abc import Sequence
from typing import NamedTuple

from bot.history import player_stats, results
from bot.history.player_stats import PlayerStats, names_of
from bot.users import Caller
from rules import Variant

_TOP = 10


class Score(NamedTuple):
    opponent: str
    won: int
    lost: int


async def top_table(
    caller: Caller, variant: Variant, lists: Sequence[int | None], own: PlayerStats | None
) -> list[tuple[int, str, float]]:
    """Rank, handle and rating of the best of those rankings together, and of `own` wherever they
    stand. Each ranking is a group's, or None for that of the club's entrants."""
    tx, keys = caller.tx, [player_stats.top_key(variant, each) for each in lists]
    ratings: dict[str, float] = {}
    for key in keys:
        best = await tx.fetch("ZREVRANGE", key, 0, _TOP - 1, "WITHSCORES")
        ratings.update(zip(map(bytes.decode, best[::2]), map(float, best[1::2]), strict=True))
    tally = own.tallies.get(variant) if own and not own.hidden else None
    if own and tally and tally.rating.experience:
        ratings[own.id] = tally.rating.value
    ordered = sorted(ratings.items(), key=lambda pair: -pair[1])
    table = [(rank, *pair) for rank, pair in enumerate(ordered[:_TOP], start=1)]
    for handle, rating in ordered[_TOP:]:
        if own and handle == own.id:
            above = [await tx.fetch("ZRANGEBYSCORE", key, f"({rating}", "+inf") for key in keys]
            table.append((len(set().union(*above)) + 1, handle, rating))
    return table


async def scores_against(caller: Caller, stats: PlayerStats, skip: int, most: int) -> list[Score]:
    """The player's score against each opponent, the most recent first."""
    tx = caller.tx
    found = await tx.fetch("ZREVRANGE", results.rivals_key(stats.id), skip, skip + most - 1)
    if not (handles := [each.decode() for each in found]):
        return []
    fields = [handle + sign for handle in handles for sign in "+-"]
    counts = [int(n or 0) for n in await tx.fetch("HMGET", results.versus_key(stats.id), *fields)]
    names = await names_of(tx, caller.tr, handles)
    return [*map(Score, names, counts[::2], counts[1::2])]


async def own_stats(caller: Caller) -> PlayerStats | None:
    return await caller.tx.load(PlayerStats, caller.player.handle) if caller.player.handle else None
