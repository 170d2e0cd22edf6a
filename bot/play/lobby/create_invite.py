"""Making and withdrawing invites."""

import secrets
from datetime import timedelta

from aiogram import Bot

from bot.chat.group_admins import is_admin
from bot.chat.navigation import Go, Page, screen_with_menu
from bot.chat.visit import Declined, Visit
from bot.matches import opponents
from bot.play.lobby import invite_delivery, invite_messages, invites
from bot.play.lobby.invites import Card, Invite, InviteChannel, InviteStatus
from bot.play.lobby.match_options import LENGTHS, Invitee, Setup
from bot.play.refusal_text import why_not_me
from bot.storage.places import Place
from bot.storage.records import Record
from bot.telegram.messages import TextMessage
from bot.telegram.screens import Screen, button, keyboard
from bot.users.names import bold
from bot.users.players import Player


class CardInUse(Record):
    """The invite that a pressed menu has turned into."""

    kind = "card"

    id: str
    token: str | None = None


async def invite_by_link(visit: Visit, setup: Setup, aim: Invitee | None = None) -> None:
    """Make an invite with a link to send or, in a group, post a challenge there."""
    if aim and aim.fits(visit.player.id, visit.player.username):
        raise Declined(visit.tr("You cannot challenge yourself."))
    if aim and aim.username == visit.bot_username.lower():
        aim = None
    if await may_host(visit, setup):
        invite = await new_invite(
            visit, setup, InviteChannel.LINK if visit.place.private else InviteChannel.GROUP
        )
        invite.aim = aim
        await invite_delivery.publish(visit.tx, invite)


async def challenge(visit: Visit, setup: Setup, opponent_id: int) -> None:
    tx, tr, host = visit.tx, visit.tr, visit.player
    if opponent_id not in (await opponents.opponents_of(tx, host.id)).recent:
        raise visit.stale_button()
    opponent = await tx.load_or_new(Player, opponent_id)
    if not opponent.reachable or await opponents.has_muted(tx, opponent.id, host.id):
        raise Declined(tr("{name} is not taking challenges now.", name=opponent.name))
    for earlier in await invites.open_invites(tx, host.id):
        if earlier.reach is InviteChannel.DIRECT and earlier.aim and earlier.aim.id == opponent.id:
            raise Declined(tr("{name} already has a challenge from you.", name=opponent.name))
    if await may_host(visit, setup):
        invite = await new_invite(visit, setup, InviteChannel.DIRECT)
        invite.aim = Invitee(opponent.name, opponent.id)
        invite.cards.append(Card(place=Place(opponent.id)))
        await invite_delivery.publish(tx, invite)


def check_length(visit: Visit, setup: Setup, example: str) -> None:
    if setup.length not in LENGTHS:
        problem = visit.tr(
            "A match goes to a whole number of points from 1 to 25, like {example}.",
            example=example,
        )
        raise Declined(problem)


async def may_host(visit: Visit, setup: Setup) -> bool:
    """Whether the player may make another invite. If not, they are told why."""
    check_length(visit, setup, f"/{setup.variant} 5")
    timed = setup.terms(visit.settings.delay).control.timed
    if why := await why_not_me(visit.tx, visit.player, timed=timed):
        show_busy(visit, why)
    return not why


async def new_invite(
    visit: Visit, setup: Setup, reach: InviteChannel, lifetime: timedelta = invites.LIFETIME
) -> Invite:
    tx, tr, token = visit.tx, visit.tr, "i-" + secrets.token_urlsafe(12)
    if len(await invites.open_invites(tx, visit.player.id)) >= invites.MOST_OPEN:
        limit = invites.MOST_OPEN
        raise Declined(tr("You are at the limit of {n} open invites. Cancel one: /games", n=limit))
    await claim_card(visit, token)
    return Invite(
        id=token,
        reach=reach,
        owner=visit.player.id,
        host=None if visit.anonymous else visit.player.id,
        language=tr.language,
        setup=setup,
        delay=visit.settings.delay,
        link=visit.deep_link(token),
        expires_at=visit.at + lifetime,
        cards=[
            Card(place=visit.place, message_id=visit.pressed_text, pressed_row=visit.pressed_row)
        ],
    )


async def claim_card(visit: Visit, token: str) -> None:
    """Turn the pressed menu into this invite's message. A doubled press makes no second invite."""
    if visit.pressed_text is None:
        return
    tx = visit.tx
    card = await tx.load_or_new(CardInUse, f"{visit.place.chat_id}:{visit.pressed_text}")
    earlier = await tx.load(Invite, card.token) if card.token else None
    if earlier and earlier.standing in (InviteStatus.OPEN, InviteStatus.USED):
        raise visit.stale_button()
    card.token = token
    tx.save(card, invites.LIFETIME)


async def show_link(visit: Visit, token: str) -> None:
    """Show the player their own invite's link again."""
    tr, invite = visit.tr, await visit.tx.load(Invite, token)
    if invite is None or invite.host != visit.player.id:
        raise visit.stale_button()
    if (standing := invite.standing_at(visit.at)) is not InviteStatus.OPEN:
        raise Declined(invite_messages.closed_text(tr, standing))
    visit.send(invite_messages.link_card(tr, invite))


async def withdraw(visit: Visit, token: str, *, mute: bool = False, bot: Bot | None = None) -> None:
    """End an invite: its host cancels it, or the one who was challenged declines.

    One made in a chat's name is cancelled by an admin. Anyone else can only give up its seat.
    """
    tx, tr, player = visit.tx, visit.tr, visit.player
    invite = await tx.load(Invite, token)
    aimed_at = bool(invite and invite.aim and invite.aim.fits(player.id, player.username))
    if invite is None or not (aimed_at or invite.host == player.id or invite.owner < 0):
        raise Declined(tr("Only its author can cancel an invite."))
    if invite.standing is not InviteStatus.OPEN:
        raise Declined(invite_messages.closed_text(tr, invite.standing))
    if invite.owner < 0 and not aimed_at and not (bot and await is_admin(visit, bot)):
        if invite.host != player.id:
            raise Declined(tr("Only an admin of this group can do that."))
        invite.host = None
        await invite_delivery.publish(tx, invite)
        return
    invite.standing = InviteStatus.DECLINED if aimed_at else InviteStatus.CANCELLED
    await invite_delivery.publish(tx, invite)
    if aimed_at and invite.host and invite.reach is InviteChannel.DIRECT:
        if mute:
            await opponents.set_muted(tx, player.id, invite.host, True)
            visit.toast = tr("No more challenges from this player. /settings can undo that.")
        await _tell_host(visit, invite.host)
    if visit.place.private and all(card.message_id != visit.pressed_text for card in invite.cards):
        visit.show(screen_with_menu(tr, invite_messages.closed_text(tr, invite.standing)))


def show_busy(visit: Visit, why: str) -> None:
    if not visit.place.private:
        raise Declined(why)
    back = button(visit.tr("♟ Back to the board"), Go(page=Page.BOARD), "primary")
    visit.show(Screen(why, keyboard([back])))


async def _tell_host(visit: Visit, host_id: int) -> None:
    """Send the host a new message, since the invite may be far up their chat by now."""
    tr = (await visit.tx.load_or_new(Player, host_id)).tr
    text = tr("{name} declines your challenge.", name=bold(visit.player.name))
    TextMessage(place=Place(host_id), screen=screen_with_menu(tr, text), silent=True).post(visit.tx)
