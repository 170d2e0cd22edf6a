"""The page of the link by which someone entered by name, or their parent, joins an account."""

from bot.tournaments import account_links
from bot.web.documents import Documents
from bot.web.page_visit import Document, PageVisit
from bot.wording.entrants import joined_text


def add_pages(on: Documents) -> None:
    on.page("entry/{token}", _show, join=_join)


async def _show(visit: PageVisit) -> Document:
    tr, links, token = visit.tr, visit.tx.links, visit.params["token"]
    roster, person = await account_links.find_link(visit, token)
    in_chat = links.bot_username and not visit.visitor.in_telegram
    return Document(
        "entry_link",
        tr("Your entry in the club's tournaments"),
        entrant=roster.name(tr, person),
        chat=links.to_bot(f"{account_links.LINK_PREFIX}-{token}") if in_chat else "",
    )


async def _join(visit: PageVisit) -> Document:
    await visit.enrol()
    as_parent = bool(visit.typed("parent"))
    name = await account_links.join_account(visit, visit.params["token"], as_parent=as_parent)
    return Document("message", joined_text(visit.tr, name, as_parent=as_parent))
