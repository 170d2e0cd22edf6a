"""Working out once who had taken part in the club, in data from before that was noted."""

from bot.club import events
from bot.history import player_stats
from bot.storage import Transaction
from bot.timekeeping import from_millis
from bot.tournaments.roster import load_roster
from bot.users import Player
from rules import Variant

_DONE = "club:members"
"""Set once the club's rankings hold only its members. In formats 1 and 2 they held everyone."""


async def migrate(tx: Transaction) -> None:
    if await tx.read(_DONE):
        return
    ids = {each.account or 0 for each in (await load_roster(tx)).people.values()}
    ids.update(p for each in await events.upcoming(tx, since=from_millis(0)) for p in each.people)
    tx.command("DEL", *map(player_stats.top_key, Variant))
    for player in await tx.load_all(Player, sorted(ids)):
        player.in_club = False
        await player_stats.note_member(tx, player)
    tx.command("SET", _DONE, 1)
