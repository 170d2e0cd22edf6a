"""One entrant at the desk: their name, their fee, their account, and their taking part."""

from bot.tournaments import account_links, entry_list, fees, unjoining
from bot.tournaments.context import TournamentContext
from bot.tournaments.entry_list import Move
from bot.tournaments.lookup import find_entrant
from bot.tournaments.roster import LONGEST_NAME
from bot.web.documents import Documents
from bot.web.page_visit import Document, PageVisit, Redirect
from bot.web.pages.desk import frame
from bot.wording import entrants as wording


def add_pages(on: Documents) -> None:
    on.page(
        frame.PATH + "/players/{person:[0-9]{1,9}}",
        _show,
        rename=_rename,
        amount=_set_amount,
        remove=_remove,
        bring_back=_bring_back,
        link=_make_link,
        unjoin=_undo_join,
    )


async def _entrant(visit: PageVisit) -> tuple[TournamentContext, int]:
    return await frame.tournament_of(visit), int(visit.params["person"])


async def _show(visit: PageVisit, token: str = "") -> Document | Redirect:
    tr, links, (context, person) = visit.tr, visit.tx.links, await _entrant(visit)
    if context.tournament.entrant(person) is None:
        return frame.to_desk(visit, "/players")
    entrant = find_entrant(visit, context, person)
    move = entry_list.possible_move(visit, context, entrant)
    joined = await unjoining.joined_entry(context, person)
    return frame.document(
        visit,
        context,
        "entrant",
        "/players",
        follow="",
        entrant=entrant,
        person=context.roster.people[person],
        longest=LONGEST_NAME,
        contact=await wording.contact_text(context, tr, person),
        record=context.standings().get(person) if context.tournament.started else None,
        amount=fees.usual_amount(context.tournament) if entrant.amount is None else entrant.amount,
        move=move and wording.move_label(tr, move),
        leaving="" if move is Move.BRING_BACK else wording.removal_question(context, tr, person),
        unjoining=wording.unjoin_question(context, tr, person) if joined else "",
        address=token and links.on_site(f"entry/{token}"),
    )


async def _rename(visit: PageVisit) -> Redirect:
    entry_list.rename(visit, *await _entrant(visit), visit.typed("new_name"))
    return frame.to_desk(visit, "/players")


async def _set_amount(visit: PageVisit) -> Redirect:
    entry_list.set_amount(visit, *await _entrant(visit), visit.typed("amount"))
    return frame.to_desk(visit, "/players")


async def _remove(visit: PageVisit) -> Redirect:
    await entry_list.remove(visit, *await _entrant(visit))
    return frame.to_desk(visit, "/players")


async def _bring_back(visit: PageVisit) -> Redirect:
    await entry_list.bring_back(visit, *await _entrant(visit))
    return frame.to_desk(visit, "/players")


async def _make_link(visit: PageVisit) -> Document | Redirect:
    return await _show(visit, account_links.make_token(visit, *await _entrant(visit)))


async def _undo_join(visit: PageVisit) -> Redirect:
    await unjoining.undo_join(visit, *await _entrant(visit))
    return frame.to_desk(visit, "/players")
