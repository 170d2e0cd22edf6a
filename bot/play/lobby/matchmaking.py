"""Find an opponent: pairs people who wait for the same game and clock."""

from dataclasses import replace

from bot.chat.visit import Declined, Visit
from bot.matches import opponents
from bot.matches.deadlines import READY_WAIT
from bot.play.lobby import create_invite, invite_delivery, invites
from bot.play.lobby.invites import Invite, InviteChannel, InviteStatus
from bot.play.lobby.match_options import Setup
from bot.play.new_match import open_table
from bot.play.refusal_text import why_not_me
from bot.storage.records import Record
from bot.telegram.screens import Screen
from bot.users.names import bold
from bot.users.players import Player


class Pool(Record):
    kind = "pool"

    id: str
    tokens: list[str] = []
    """The waiting invites, oldest first. Closed ones are dropped on the next search."""


async def find_opponent(visit: Visit, setup: Setup) -> None:
    if not await create_invite.may_host(visit, setup):
        return
    tx = visit.tx
    pool = await tx.load_or_new(Pool, f"{setup.variant}:{setup.played_tempo}")
    listed = await tx.load_all(Invite, pool.tokens)
    waits = [wait for wait in listed if wait.standing_at(visit.at) is InviteStatus.OPEN]
    pool.tokens = [wait.id for wait in waits]
    tx.save(pool)
    if any(wait.owner == visit.player.id for wait in waits):
        raise Declined(visit.tr("You are already waiting for this game. /games shows the search."))
    for wait in waits:
        host = await tx.load_or_new(Player, wait.owner)
        if await _can_be_paired(visit, host, wait):
            await _pair(visit, setup, host, wait)
            return
    timed = setup.terms(visit.settings.delay).control.timed
    lifetime = READY_WAIT if timed else invites.LIFETIME
    wait = await create_invite.new_invite(visit, setup, InviteChannel.POOL, lifetime)
    pool.tokens.append(wait.id)
    await invite_delivery.publish(tx, wait)


async def _can_be_paired(visit: Visit, host: Player, wait: Invite) -> bool:
    tx, guest = visit.tx, visit.player
    return host.reachable and not (
        await why_not_me(tx, host, timed=wait.terms.control.timed)
        or await opponents.has_muted(tx, host.id, guest.id)
        or await opponents.has_muted(tx, guest.id, host.id)
    )


async def _pair(visit: Visit, setup: Setup, host: Player, wait: Invite) -> None:
    await create_invite.claim_card(visit, wait.id)
    length, cube = min(setup.length, wait.setup.length), setup.cube and wait.setup.cube
    rated = setup.rated and wait.setup.rated
    wait.setup = replace(setup, length=length, cube=cube, rated=rated)
    visit.show(Screen(visit.tr("Opponent found: {name}.", name=bold(host.name))))
    table = await open_table(visit, wait.terms, host, visit.player, rated=rated)
    wait.standing, wait.guest, wait.table = InviteStatus.USED, visit.player.id, table.id
    await invite_delivery.publish(visit.tx, wait)
