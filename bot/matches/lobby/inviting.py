"""Making, accepting and withdrawing an invite."""

import secrets
from collections.abc import Callable
from dataclasses import dataclass, replace
from datetime import timedelta

from bot.errors import Declined
from bot.locales import Translator
from bot.matches import open_games, opponents, seating
from bot.matches.deadlines import READY_WAIT
from bot.matches.lobby import invites, players_here
from bot.matches.lobby.invites import Card, Invite, InviteChannel, Invitee, InviteStatus
from bot.matches.lobby.match_setup import LENGTHS, Setup
from bot.matches.start import show_new, start_match
from bot.matches.table import Table
from bot.storage import Place, Transaction
from bot.users import Caller, Notice, tell
from bot.users.players import Player, unreachable_text

READY_IN_LOBBY = timedelta(minutes=3)
"""How long a timed game from the lobby waits for Ready. One who searched may have left since."""


@dataclass(frozen=True)
class Challenged(Notice):
    token: str


@dataclass(frozen=True)
class ChallengeDeclined(Notice):
    by: str


async def invite(
    caller: Caller, setup: Setup, aim: Invitee | None = None, where: Place | None = None
) -> Invite:
    """Make an invite with a link to send or, if it is made in a group, a challenge there."""
    if aim and aim.fits(caller.player.id, caller.player.username):
        raise caller.tr.refusal("You cannot challenge yourself.")
    await check_setup(caller, setup)
    channel = InviteChannel.GROUP if where and not where.private else InviteChannel.LINK
    made = await new_invite(caller, setup, channel, where)
    made.aim = aim
    await invites.publish(caller.tx, made)
    return made


async def challenge(
    caller: Caller, setup: Setup, opponent_id: int, where: Place | None = None
) -> Invite:
    """Send an invite straight to a recent opponent."""
    if opponent_id not in (await opponents.opponents_of(caller.tx, caller.player.id)).recent:
        raise caller.stale_button()
    opponent = await caller.tx.load_or_new(Player, opponent_id)
    return await send_challenge(caller, setup, Invitee(opponent.name, opponent.id), where)


async def send_challenge(
    caller: Caller, setup: Setup, aim: Invitee, where: Place | None, *, from_lobby: bool = False
) -> Invite:
    """One from the lobby is for a game now, and waits no longer than a table does."""
    tx, tr, host = caller.tx, caller.tr, caller.player
    opponent = await tx.load_or_new(Player, aim.id or 0)
    if not (opponent.can_be_told or from_lobby) or await opponents.has_muted(
        tx, opponent.id, host.id
    ):
        raise tr.refusal("{name} is not taking challenges now.", name=aim.name)
    for each in await invites.open_invites(tx, host.id):
        if each.channel is InviteChannel.DIRECT and each.aim and each.aim.id == opponent.id:
            raise tr.refusal("{name} already has a challenge from you.", name=aim.name)
    await check_setup(caller, setup)
    rated = setup.rated and not opponent.guest
    made = await new_invite(caller, replace(setup, rated=rated), InviteChannel.DIRECT, where)
    made.aim, made.from_lobby = aim, from_lobby
    made.cards += [Card(place=Place(opponent.id))] * opponent.reachable
    if from_lobby:
        made.expires_at = caller.at + READY_WAIT
    await invites.publish(tx, made)
    await tell(tx, opponent.id, Challenged(made.id))
    return made


async def accept(caller: Caller, offer: Invite) -> Table | None:
    """Start the match. Of an invite that has no host yet, this only takes the host's seat."""
    tx, tr, guest, aim, table = caller.tx, caller.tr, caller.player, offer.aim, None
    if (status := offer.status_at(caller.at)) is not InviteStatus.OPEN:
        raise Declined(invites.closed_text(tr, status))
    if offer.channel is InviteChannel.POOL:  # which `searching` pairs
        raise caller.stale_button()
    if offer.host == guest.id:
        raise tr.refusal("This is your own challenge. Wait for an opponent.")
    aimed_at = aim is not None and aim.fits(guest.id, guest.username)
    if offer.host is None and aimed_at:
        raise tr.refusal("Wait until your challenger has taken a seat.")
    if offer.host is None:
        await seating.require_free(caller, offer.terms)
        offer.host, offer.language = guest.id, tr.language
    elif aim and not aimed_at:
        raise tr.refusal("This challenge is for someone else: {name}.", name=aim.name)
    else:
        host = await tx.load_or_new(Player, offer.host)
        if offer.from_lobby and not await is_waiting(tx, offer):
            raise tr.refusal("That player is not free any more.")
        # From a group or inline mode one can invite without ever having started the bot.
        elsewhere = offer.channel in (InviteChannel.GROUP, InviteChannel.INLINE) or offer.from_lobby
        if not (host.can_be_told or elsewhere):
            raise Declined(unreachable_text(tr, host.name))
        await seating.require_free(caller, offer.terms, host)
        table = await start_match(tx, offer.terms, host, guest, rated=offer.setup.rated)
        offer.status, offer.guest, offer.table = InviteStatus.USED, guest.id, table.id
        if offer.from_lobby:
            await leave_lobby(tx, table)
        in_group = offer.channel is InviteChannel.GROUP
        await show_new(tx, table, offer.cards[0].place if in_group else None)
    await invites.publish(tx, offer)
    return table


async def withdraw(
    caller: Caller, token: str, *, mute: bool = False, is_admin: Callable[[], bool] = bool
) -> Invite:
    """End an invite: its host cancels it, or the one who was challenged declines.

    One made in a group's name is cancelled by an admin. Anyone else can only give up its seat.
    """
    tx, tr, player = caller.tx, caller.tr, caller.player
    offer = await tx.load(Invite, token)
    aimed_at = bool(offer and offer.aim and offer.aim.fits(player.id, player.username))
    if offer is None or not (aimed_at or offer.host == player.id or offer.owner < 0):
        raise tr.refusal("Only its author can cancel an invite.")
    if offer.status is not InviteStatus.OPEN:
        raise Declined(invites.closed_text(tr, offer.status))
    if offer.owner > 0 or aimed_at or is_admin():
        offer.status = InviteStatus.DECLINED if aimed_at else InviteStatus.CANCELLED
    elif offer.host == player.id:
        offer.host = None
    else:
        raise tr.refusal("Only an admin of this group can do that.")
    await invites.publish(tx, offer)
    if aimed_at and offer.aim and offer.host and offer.channel is InviteChannel.DIRECT:
        if mute:
            await opponents.set_muted(tx, player.id, offer.host, True)
        await tell(tx, offer.host, ChallengeDeclined(offer.aim.name))
    return offer


async def is_waiting(tx: Transaction, offer: Invite) -> bool:
    """Whether the host of something in the lobby can be called to a table now."""
    host, timed = await tx.load_or_new(Player, offer.owner), offer.terms.control.timed
    busy = await seating.limit_reached(tx, host.id, timed=timed)
    return (host.can_be_told or offer.on_page) and not busy


async def leave_lobby(tx: Transaction, table: Table) -> None:
    """List a timed match that the lobby has made. Its players have what they came for, so their
    other timed searches end, as do the lobby's challenges from them and to them."""
    if not table.timed:
        return
    table.ready_wait = READY_IN_LOBBY
    open_games.add(tx, table)
    for player in table.player_ids:
        await players_here.leave(tx, player)
        for each in await invites.open_invites(tx, player) + await invites.sent_to(tx, player):
            if each.in_lobby and each.terms.control.timed and each.status is InviteStatus.OPEN:
                each.status = InviteStatus.CANCELLED
                await invites.publish(tx, each)


def check_length(tr: Translator, setup: Setup, example: str) -> None:
    if setup.length not in LENGTHS:
        raise tr.refusal(
            "A match goes to a whole number of points from 1 to 25, like {example}.",
            example=example,
        )


async def check_setup(caller: Caller, setup: Setup) -> None:
    check_length(caller.tr, setup, f"/{setup.variant} 5")
    await seating.require_free(caller, setup.terms(caller.tx.settings.delay))


async def new_invite(
    caller: Caller, setup: Setup, channel: InviteChannel, where: Place | None
) -> Invite:
    """An invite that is not saved yet. Its first card is in the host's own chat, or `where`."""
    tx, tr, me, token = caller.tx, caller.tr, caller.player.id, "i-" + secrets.token_urlsafe(12)
    if len(await invites.open_invites(tx, me)) >= (limit := invites.MOST_OPEN):
        raise tr.refusal("You are at the limit of {n} open invites. Cancel one: /games", n=limit)
    return Invite(
        id=token,
        channel=channel,
        owner=me,
        host=None if caller.anonymous else me,
        language=tr.language,
        setup=replace(setup, rated=False) if caller.player.guest else setup,
        delay=tx.settings.delay,
        on_page=where is None,
        expires_at=caller.at + invites.LIFETIME,
        cards=[Card(place=where or Place(me))] * (not caller.player.guest),
    )
