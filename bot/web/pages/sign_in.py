"""Single-use links on the site: signing in, joining Telegram, becoming an organiser.

Each asks first, since a messenger opens a link for its preview.
"""

import re
from functools import partial

from bot import joining
from bot.club import organisers
from bot.users import Player, account_links, sessions
from bot.users.account_links import Purpose
from bot.web.documents import Act, Documents
from bot.web.page_visit import Document, PageVisit, Redirect


def add_pages(on: Documents) -> None:
    on.page(f"{Purpose.SIGN_IN}/{{token}}", _ask_to_sign_in, sign_in=_sign_in)
    on.page(f"{organisers.LINK_PREFIX}/{{token}}", _ask_to_organise, organise=_organise)


async def _make_link(purpose: Purpose, visit: PageVisit) -> Document:
    visit.require_known()
    tr, joins = visit.tr, purpose is Purpose.JOIN
    if joins and not (visit.player.guest and visit.tx.links.bot_username):
        raise visit.stale_button()
    title = tr("Join my Telegram") if joins else tr("Open in another browser")
    return Document(
        "own_link", title, joins=joins, address=await account_links.make(visit, purpose)
    )


async def _follow_pasted(visit: PageVisit) -> Redirect:
    """A page on an iPhone's home screen has cookies of its own, and no address bar."""
    if found := re.search(rf"/app/{Purpose.SIGN_IN}/[\w-]+", visit.typed("link"), re.ASCII):
        return Redirect(found[0])
    raise visit.tr.refusal("That is not a link for signing in.")


def _can_bring_along(visit: PageVisit, account: Player) -> bool:
    """An organiser's rights do not follow a link that someone else may have made."""
    return visit.player.guest and visit.player.id != account.id and not visit.is_organiser


async def _ask_to_sign_in(visit: PageVisit) -> Document | Redirect:
    account = await account_links.maker(visit, Purpose.SIGN_IN, visit.params["token"])
    if account.id == visit.player.id:
        return Redirect("/app/")
    about, bring = visit.tr("It works once, for 10 minutes."), _can_bring_along(visit, account)
    return Document(
        "sign_in", visit.tr("Sign in"), about, name=account.name, bring=bring, notices_here=[]
    )


async def _sign_in(visit: PageVisit) -> Redirect:
    account = await account_links.use(visit, Purpose.SIGN_IN, visit.params["token"])
    if visit.visitor.in_telegram:
        raise visit.stale_button()
    if visit.known and (session := await sessions.find(visit.tx, visit.visitor.session_id)):
        if _can_bring_along(visit, account) and visit.typed("bring"):
            await joining.join(visit, visit.player, account)
            visit.player = account
        await sessions.abandon(visit.tx, visit.player, session)
    visit.player = account
    await visit.sign_in()
    return Redirect("/app/")


async def _ask_to_organise(visit: PageVisit) -> Document | Redirect:
    if visit.is_organiser:
        return Redirect("/app/organiser")
    await organisers.find_link(visit, visit.params["token"])
    return Document("become_organiser", visit.tr("Become an organiser of the club"))


async def _organise(visit: PageVisit) -> Redirect:
    await visit.enrol()
    await organisers.join(visit, visit.params["token"])
    return Redirect("/app/organiser")


ACTIONS: dict[str, Act] = {
    "browser": partial(_make_link, Purpose.SIGN_IN),
    "telegram": partial(_make_link, Purpose.JOIN),
    "pasted": _follow_pasted,
}
