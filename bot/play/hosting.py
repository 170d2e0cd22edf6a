"""Making, cancelling and accepting invites."""

import re
import secrets
from datetime import timedelta

from bot.navigation import Go, Page, menu_button
from bot.play import invites, seating
from bot.play.invites import Invite, Standing, with_way_on
from bot.play.presses import AcceptInvite, NewInvite
from bot.play.referee import Referee
from bot.play.turns import bring_board_back
from bot.players import Player, bold
from bot.telegram.screens import Screen, button, in_rows, keyboard, paragraphs
from bot.visits import Declined, Visit
from rules import Terms, TimeControl, Variant

LENGTHS = range(1, 26)
DEFAULT_LENGTH = 3
_USUAL_LENGTHS = (1, 3, 5, 7, 9, 11, 15, 25)
_TYPED_LENGTH = re.compile(r"(?:(?:до|to)\s*)?([0-9]{1,9})\s*(?:очк\w*|points?|pts?)?\.?", re.I)


def read_length(typed: str | None) -> int:
    if not typed:
        return DEFAULT_LENGTH
    found = _TYPED_LENGTH.fullmatch(typed.strip())
    return int(found[1]) if found else 0


def show_lengths(visit: Visit) -> None:
    tr = visit.tr
    keys = [
        button(
            str(length),
            NewInvite(variant=Variant.SPRINT, length=length),
            "primary" if length == DEFAULT_LENGTH else None,
        )
        for length in _USUAL_LENGTHS
    ]
    text = tr("How many points shall the match go to? For another length, type /sprint 13.")
    visit.show(Screen(text, keyboard(*in_rows(keys, 4), [menu_button(tr)])))


async def create_invite(visit: Visit, variant: Variant, length: int) -> None:
    if length not in LENGTHS:
        problem = visit.tr(
            "A match goes to a whole number of points from 1 to 25, like {example}.",
            example=f"/{variant} 5",
        )
        raise Declined(problem)
    if await seating.timed_table(visit.tx, visit.player.id):
        _show_busy(visit)
        return
    control = TimeControl.blitz(length, timedelta(seconds=visit.settings.delay))
    token = secrets.token_urlsafe(12)
    invite = Invite(
        id=token,
        host=visit.player.id,
        terms=Terms(variant, length, control),
        link=visit.deep_link(token),
        expires_at=visit.at + invites.LIFETIME,
        place=visit.place,
        message_id=visit.pressed_text,
    )
    if not await invites.claim_card(visit.tx, invite):
        raise Declined(visit.tr("That button no longer works. /start opens the menu."))
    invites.publish(visit.tx, invite)


async def cancel_invite(visit: Visit, token: str) -> None:
    invite = await visit.tx.load(Invite, token)
    if invite is None or invite.host != visit.player.id:
        raise Declined(visit.tr("Only its author can cancel an invite."))
    if invite.standing is not Standing.OPEN:
        raise Declined(invites.closed_text(visit.tr, invite.standing))
    invite.standing = Standing.CANCELLED
    invites.publish(visit.tx, invite)
    if visit.pressed_text != invite.message_id:
        visit.show(with_way_on(visit.tr, invites.closed_text(visit.tr, invite.standing)))


async def accept_invite(visit: Visit, token: str) -> None:
    tr, tx, guest = visit.tr, visit.tx, visit.player
    if (invite := await tx.load(Invite, token)) is None:
        visit.show(with_way_on(tr, tr("This link is incomplete or too old. Ask for a new one.")))
        return
    if (standing := invite.standing_at(visit.at)) is not Standing.OPEN:
        seated = standing is Standing.USED and guest.id in (invite.host, invite.guest)
        if not (seated and await bring_board_back(visit)):
            visit.show(with_way_on(tr, invites.closed_text(tr, standing)))
        return
    host = await tx.load_or_new(Player, invite.host)
    if host is guest:
        card = invites.open_card(tr, invite)
        text = tr("This is your own invite. Send the link to a friend, who opens it to play you.")
        visit.show(Screen(paragraphs(text, invite.link), card.keyboard))
    elif await seating.timed_table(tx, guest.id):
        _show_busy(visit)
    elif await seating.timed_table(tx, host.id):
        text = tr("{name} is in another match now. Try again later.", name=bold(host.name))
        again = button(tr("Try again"), AcceptInvite(token=token))
        visit.toast = tr("Not free yet.")
        visit.show(Screen(text, keyboard([again], [menu_button(tr)])))
    elif not host.reachable:
        text = tr("{name} has stopped the bot and cannot be reached.", name=bold(host.name))
        visit.show(with_way_on(tr, text))
    else:
        invite.standing, invite.guest = Standing.USED, guest.id
        await Referee.open(tx, invite.terms, host, guest)
        invites.publish(tx, invite)


def _show_busy(visit: Visit) -> None:
    tr = visit.tr
    back = button(tr("♟ Back to the board"), Go(page=Page.BOARD), "primary")
    visit.show(Screen(tr("You are already in a timed match. Finish it first."), keyboard([back])))
