"""Challenging one of the players who are in the lobby."""

from bot.history.player_stats import hidden_among
from bot.matches import opponents, seating
from bot.matches.lobby import invites, inviting, listing, players_here
from bot.matches.lobby.invites import Invite, Invitee, InviteStatus
from bot.matches.lobby.match_setup import Setup
from bot.storage import Place
from bot.users import Caller, Player


async def find(caller: Caller, ticket: str) -> Invitee:
    """The player behind a ticket, by the name that the lobby shows, if they can be asked now."""
    tx, me = caller.tx, caller.player.id
    here = next((each for each in await players_here.listed(tx) if each.ticket == ticket), None)
    player = await tx.load(Player, here.player) if here else None
    if player and player.id == me:
        raise caller.tr.refusal("You cannot challenge yourself.")
    if (
        player is None
        or await seating.timed_table(tx, player.id)
        or await opponents.either_has_muted(tx, me, player.id)
    ):
        raise caller.tr.refusal("That player is not free any more.")
    hidden = bool(await hidden_among(tx, [player]))
    return Invitee(listing.shown_name(caller.tr, player, hidden=hidden), player.id)


async def ask(caller: Caller, ticket: str, setup: Setup, where: Place | None = None) -> Invite:
    aim = await find(caller, ticket)
    for each in await invites.sent_to(caller.tx, aim.id or 0):
        if each.host == caller.player.id and each.status is InviteStatus.DECLINED:
            raise caller.tr.refusal("{name} is not taking challenges now.", name=aim.name)
    return await inviting.send_challenge(caller, setup, aim, where, from_lobby=True)
