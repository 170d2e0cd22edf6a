"""Invites in the chat: the commands, links and buttons that make, accept and withdraw one."""

from collections.abc import Iterator
from contextlib import contextmanager

from bot.chat import Page, Visit, bold, menu_button, plain, screen_with_menu
from bot.chat.pictures import show_picture
from bot.chat.play import my_matches
from bot.chat.play.lobby import invite_messages
from bot.chat.play.presses import InviteAction, InvitePress
from bot.chat.play.table_listener import adapt_new_board
from bot.errors import Declined
from bot.matches.lobby import invites, inviting, searching
from bot.matches.lobby.invites import Invite, InviteChannel, Invitee, InviteStatus
from bot.matches.lobby.match_setup import Setup
from bot.matches.lobby.signed_invites import find_invite
from bot.matches.refusals import CallerBusy, OpponentBusy
from bot.matches.table import Table
from bot.storage import Record
from bot.telegram.screens import Screen
from bot.text import paragraphs
from rendering import QrCode


class CardInUse(Record):
    """The invite that a pressed menu has turned into."""

    kind = "card"

    id: str
    token: str | None = None


async def invite(visit: Visit, setup: Setup, aim: Invitee | None = None) -> None:
    aim = None if aim and aim.username == visit.tx.links.bot_username.lower() else aim
    with explaining_busy(visit):
        await claim_card(visit, await inviting.invite(visit, setup, aim, visit.place))


async def search(visit: Visit, setup: Setup) -> None:
    with explaining_busy(visit):
        await claim_card(visit, wait := await searching.search(visit, setup, visit.place))
        if wait.table and (table := await visit.tx.load(Table, wait.table)):
            visit.answer(visit.tr("Opponent found: {name}.", name=bold(table.players.white.name)))
            adapt_new_board(visit, table)


async def claim_card(visit: Visit, offer: Invite) -> None:
    """Turn the pressed menu into an invite's message. A doubled press makes no second invite."""
    tx = visit.tx
    if offer.owner == visit.player.id:
        offer.cards[0].message_id, offer.cards[0].pressed_row = (
            visit.pressed_text,
            visit.pressed_row,
        )
    if visit.pressed_text:
        card = await tx.load_or_new(CardInUse, f"{visit.place.chat_id}:{visit.pressed_text}")
        earlier = await tx.load(Invite, card.token) if card.token else None
        if earlier and earlier.status in (InviteStatus.OPEN, InviteStatus.USED):
            raise visit.stale_button()
        card.token = offer.id
        tx.save(card, invites.LIFETIME)


async def open_link(visit: Visit, token: str) -> Screen | None:
    """Handle an invite's link. There is no button to answer, so every refusal is a screen."""
    tr, offer = visit.tr, await find_invite(visit, token)
    if offer is None:
        return screen_with_menu(tr, tr("This link is incomplete or too old. Ask for a new one."))
    if offer.table and await my_matches.bring_if_live(visit, offer.table):
        return None
    own = offer.host == visit.player.id and offer.status_at(visit.at) is InviteStatus.OPEN
    if own and offer.channel is InviteChannel.INLINE:
        text = tr("This is your own invite. The board will come here once a friend accepts it.")
        return Screen.of(text, [menu_button(tr)])
    if own:
        text = tr("This is your own invite. Send the link to a friend, who opens it to play you.")
        links = visit.tx.links
        text = paragraphs(
            text, links.to_bot(offer.id), invite_messages.page_text(tr, links, offer.id)
        )
        return Screen(text, invite_messages.link_card(tr, links, offer).keyboard)
    try:
        with explaining_busy(visit):
            await _take_seat(visit, offer)
    except OpponentBusy as why:
        again = invite_messages.key(offer, tr("Try again"), InviteAction.ACCEPT)
        return Screen.of(plain(str(why)), [again], [menu_button(tr)])
    except Declined as why:
        return screen_with_menu(tr, plain(str(why)))
    return None


async def accept(visit: Visit, press: InvitePress) -> None:
    if (offer := await find_invite(visit, press.token)) is None:
        raise Declined(invites.closed_text(visit.tr, InviteStatus.EXPIRED))
    await _take_seat(visit, offer)


async def show_link(visit: Visit, press: InvitePress) -> None:
    """Show the player their own invite's link again, or its QR code."""
    offer = await visit.tx.load(Invite, press.token)
    if offer is None or offer.host != visit.player.id:
        raise visit.stale_button()
    if (status := offer.status_at(visit.at)) is not InviteStatus.OPEN:
        raise Declined(invites.closed_text(visit.tr, status))
    tr, address = visit.tr, visit.tx.links.on_site(f"i/{offer.id}")
    if press.action is InviteAction.QR_CODE and address:
        text = tr("Let your friend point a phone's camera at this.")
        show_picture(visit, QrCode(address), Screen.of(text, [menu_button(tr)]), anew=True)
    else:
        visit.send(invite_messages.link_card(tr, visit.tx.links, offer))


async def withdraw(visit: Visit, press: InvitePress) -> None:
    tr, mute = visit.tr, press.action is InviteAction.MUTE
    offer = await inviting.withdraw(visit, press.token, mute=mute, is_admin=visit.is_admin)
    if mute and offer.status is InviteStatus.DECLINED and offer.channel is InviteChannel.DIRECT:
        visit.toast = tr("No more challenges from this player. /settings can undo that.")
    elsewhere = all(card.message_id != visit.pressed_text for card in offer.cards)
    if visit.place.private and elsewhere and offer.status is not InviteStatus.OPEN:
        visit.show(screen_with_menu(tr, invites.closed_text(tr, offer.status)))


@contextmanager
def explaining_busy(visit: Visit) -> Iterator[None]:
    """In the private chat, answer a player who has another match with the way back to it."""
    try:
        yield
    except CallerBusy as why:
        if not visit.place.private:
            raise
        visit.answer(str(why), [Page.BOARD.button(visit.tr("♟ Back to the board"), "primary")])


async def _take_seat(visit: Visit, offer: Invite) -> None:
    if table := await inviting.accept(visit, offer):
        adapt_new_board(visit, table)
        if table.origin and not table.shared:
            visit.toast = visit.tr("The board is in your private chat with me.")
            visit.jump = None if visit.player.reachable else table.link
