"""An invite's page. Opening it seats nobody, since a messenger opens it for its preview."""

from bot.links import PageKind
from bot.matches.lobby import invites, inviting
from bot.matches.lobby.invites import Invite, InviteStatus
from bot.matches.lobby.signed_invites import find_invite
from bot.users import Player
from bot.web.documents import Documents
from bot.web.page_visit import Document, PageVisit, Redirect
from bot.wording.terms import conditions_text, match_title


def add_pages(on: Documents) -> None:
    on.page("i/{token}", _show, play=_accept, cancel=_cancel)


async def _find(visit: PageVisit) -> Invite:
    offer = await find_invite(visit, visit.params["token"])
    if not (offer and offer.has_page):
        raise visit.tr.refusal("This link is incomplete or too old. Ask for a new one.")
    return offer


def _own_match(visit: PageVisit, offer: Invite) -> Redirect | None:
    seated = offer.table and visit.player.id in (offer.host, offer.guest)
    return Redirect(visit.tx.links.path(PageKind.MATCH, offer.table or "")) if seated else None


async def _show(visit: PageVisit) -> Document | Redirect:
    offer, me = await _find(visit), visit.player
    if board := _own_match(visit, offer):
        return board
    host = await visit.tx.load(Player, offer.host or 0)
    if host and not (visit.known or visit.visitor.language):  # a messenger, making a preview
        me.client_language = host.tr.language
    tr, status = visit.tr, offer.status_at(visit.at)
    if host is None or status is not InviteStatus.OPEN:
        closed = InviteStatus.CANCELLED if status is InviteStatus.OPEN else status
        return Document("message", invites.closed_text(tr, closed))
    with_guest = host.guest or me.guest or not visit.known
    conditions = conditions_text(tr, offer.terms, offer.setup.rated and not with_guest)
    return Document(
        "own_invite" if host.id == me.id else "invite",
        tr("{name} invites you to play nardy", name=host.name),
        f"{match_title(tr, offer.terms)}. {conditions}",
        offer=offer,
        game=match_title(tr, offer.terms),
        conditions=conditions,
        address=visit.tx.links.on_site(f"i/{offer.id}"),
        rated_in_telegram=offer.setup.rated and with_guest,
    )


async def _accept(visit: PageVisit) -> Redirect | None:
    if not _own_match(visit, offer := await _find(visit)):
        await visit.enrol()
        await inviting.accept(visit, offer)
    return _own_match(visit, offer)


async def _cancel(visit: PageVisit) -> Redirect:
    await inviting.withdraw(visit, (await _find(visit)).id)
    return Redirect("/app/")
