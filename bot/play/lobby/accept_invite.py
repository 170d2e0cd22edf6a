"""Accepting an invite, by its link or by a button."""

from bot.chat.navigation import menu_button, screen_with_menu
from bot.chat.visit import Declined, Visit
from bot.play import my_matches
from bot.play.lobby import create_invite, inline, invite_delivery, invite_messages
from bot.play.lobby.invites import Invite, InviteChannel, InviteStatus
from bot.play.new_match import open_table
from bot.play.presses import InviteAction
from bot.play.refusal_text import why_not_me, why_not_them
from bot.telegram.screens import Screen, keyboard
from bot.text import paragraphs, plain
from bot.users.players import Player


async def open_link(visit: Visit, token: str) -> None:
    """Handle an invite's link. There is no button to answer, so every refusal is a screen."""
    tr, tx, guest = visit.tr, visit.tx, visit.player
    if (invite := await _find(visit, token)) is None:
        visit.show(
            screen_with_menu(tr, tr("This link is incomplete or too old. Ask for a new one."))
        )
    elif (standing := invite.standing_at(visit.at)) is not InviteStatus.OPEN:
        if not (invite.table and await my_matches.bring_if_live(visit, invite.table)):
            visit.show(screen_with_menu(tr, invite_messages.closed_text(tr, standing)))
    elif invite.host == guest.id and invite.reach is InviteChannel.INLINE:
        text = tr("This is your own invite. The board will come here once a friend accepts it.")
        visit.show(Screen(text, keyboard([menu_button(tr)])))
    elif invite.host == guest.id:
        text = tr("This is your own invite. Send the link to a friend, who opens it to play you.")
        visit.show(
            Screen(paragraphs(text, invite.link), invite_messages.link_card(tr, invite).keyboard)
        )
    elif why := await why_not_me(tx, guest, timed=invite.terms.control.timed):
        create_invite.show_busy(visit, why)
    elif why := await _why_never(visit, invite):
        visit.show(screen_with_menu(tr, plain(why)))
    elif why := await _why_not_now(visit, invite):
        again = invite_messages.key(invite, tr("Try again"), InviteAction.ACCEPT)
        visit.show(Screen(plain(why), keyboard([again], [menu_button(tr)])))
    else:
        await _take_seat(visit, invite)


async def accept(visit: Visit, token: str) -> None:
    tr, guest = visit.tr, visit.player
    if (invite := await _find(visit, token)) is None:
        raise Declined(invite_messages.closed_text(tr, InviteStatus.EXPIRED))
    if (standing := invite.standing_at(visit.at)) is not InviteStatus.OPEN:
        raise Declined(invite_messages.closed_text(tr, standing))
    if invite.host == guest.id:
        raise Declined(tr("This is your own challenge. Wait for an opponent."))
    if why := (
        await why_not_me(visit.tx, guest, timed=invite.terms.control.timed)
        or await _why_never(visit, invite)
        or await _why_not_now(visit, invite)
    ):
        raise Declined(why)
    await _take_seat(visit, invite)


async def _find(visit: Visit, token: str) -> Invite | None:
    return await visit.tx.load(Invite, token) or await inline.redeem(visit, token)


async def _why_never(visit: Visit, invite: Invite) -> str:
    tr, aim = visit.tr, invite.aim
    aimed_at = aim is not None and aim.fits(visit.player.id, visit.player.username)
    if invite.host is None:
        return tr("Wait until your challenger has taken a seat.") if aimed_at else ""
    if aim and not aimed_at:
        return tr("This challenge is for someone else: {name}.", name=aim.name)
    host = await visit.tx.load_or_new(Player, invite.host)
    # From a group or inline mode one can invite without ever having started the bot.
    if not host.reachable and invite.reach not in (InviteChannel.GROUP, InviteChannel.INLINE):
        return tr("{name} has stopped the bot and cannot be reached.", name=host.name)
    return ""


async def _why_not_now(visit: Visit, invite: Invite) -> str:
    if invite.host is None:
        return ""
    host = await visit.tx.load_or_new(Player, invite.host)
    return await why_not_them(visit.tx, visit.tr, host, timed=invite.terms.control.timed)


async def _take_seat(visit: Visit, invite: Invite) -> None:
    tx, guest = visit.tx, visit.player
    if invite.host is None:
        invite.host, invite.language = guest.id, guest.tr.language
    else:
        host = await tx.load_or_new(Player, invite.host)
        group = invite.cards[0].place if invite.reach is InviteChannel.GROUP else None
        rated = invite.setup.rated
        table = await open_table(visit, invite.terms, host, guest, group, rated=rated)
        invite.standing, invite.guest, invite.table = InviteStatus.USED, guest.id, table.id
        if group and not table.shared:
            visit.toast = visit.tr("The board is in your private chat with me.")
            visit.jump = None if guest.reachable else table.link
    await invite_delivery.publish(tx, invite)
