"""The tournaments' part in joining a guest to another account, or in renaming one."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from bot.storage import Transaction
from bot.tournaments import account_links
from bot.tournaments.context import TournamentContext
from bot.tournaments.erasure import show_names_anew
from bot.tournaments.roster import load_roster
from bot.users import Caller, Player


@asynccontextmanager
async def handing_over(caller: Caller, guest: Player, player: Player) -> AsyncIterator[None]:
    """Give a guest's entries and results to the player. The block hands over their sign-ups,
    which a tournament follows until its start."""
    tx = caller.tx
    contexts, roster = await TournamentContext.load_open(tx, player.id), await load_roster(tx)
    theirs, own = set(roster.with_account(guest.id)), set(roster.with_account(player.id))
    await account_links.require_one_person(caller, contexts, theirs, own)
    for person in theirs:
        roster.people[person].account = player.id
        tx.save(roster)
    for child in roster.children_of(guest.id):
        roster.people[child].parent = player.id
        tx.save(roster)
    if not own:
        roster.rename(player, guest.name)
    elif theirs:
        named = min(theirs | own, key=lambda p: (not roster.people[p].joined, p in theirs, p))
        roster.set_name(named, roster.people[named].name)
    yield
    for context in contexts:
        tournament = context.tournament
        if guest.id in tournament.applicants:
            applicants = (player.id if each == guest.id else each for each in tournament.applicants)
            tournament.applicants = [*dict.fromkeys(applicants)]
            context.save()
        if any(map(tournament.entrant, theirs)):
            await account_links.enter_once(context, theirs | own, player.id)


async def rename(tx: Transaction, player: Player, old: str) -> None:
    """Show a player's new name wherever they were listed under the old one."""
    roster = await load_roster(tx)
    if roster.rename(player, old):
        tx.save(roster)
        await show_names_anew(tx, player.id)
