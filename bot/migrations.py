"""What a starting worker does with data that an earlier release has stored."""

from bot.club import events
from bot.club import migration as club_migration
from bot.history import player_stats
from bot.storage import Transaction
from bot.tournaments.record import Tournament
from bot.tournaments.roster import load_roster
from bot.users import Player
from rules import Variant

_MEMBERS_NOTED = "club:members"
"""Set once the club's rankings hold only its members. In formats 1 and 2 they held everyone."""


async def migrate(tx: Transaction) -> None:
    await _note_members(tx)
    if old := [each for each in await events.all_listed(tx) if each.format == 1]:
        run = await tx.load_all(Tournament, [each.id for each in old if each.has_system])
        await club_migration.migrate(tx, old, online={each.id for each in run if each.rules.online})


async def _note_members(tx: Transaction) -> None:
    if await tx.read(_MEMBERS_NOTED):
        return
    ids = {each.account or 0 for each in (await load_roster(tx)).people.values()}
    ids.update(person for each in await events.all_listed(tx) for person in each.people)
    tx.command("DEL", *map(player_stats.top_key, Variant))
    for player in await tx.load_all(Player, sorted(ids)):
        player.in_club = False
        await player_stats.note_member(tx, player)
    tx.command("SET", _MEMBERS_NOTED, 1)
