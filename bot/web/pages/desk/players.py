"""The desk's list of entrants: check-in, fees, adding names, and what waits for an answer."""

from bot.tournaments import account_links, adding, adding_lists, entrants, entry_list, namesakes
from bot.tournaments.adding import Added
from bot.tournaments.entrant_names import by_name
from bot.users import Player
from bot.web.documents import Documents
from bot.web.page_visit import Document, PageVisit
from bot.web.pages.desk import frame
from bot.wording import entrants as wording
from bot.wording.tournaments import fees_text


def add_pages(on: Documents) -> None:
    on.page(
        f"{frame.PATH}/players",
        _show,
        mark=_mark,
        all_here=_check_in_all,
        add=_add,
        add_known=_add_known,
        answer=_answer,
        admit=_admit,
        admit_as=_admit_as,
        decline=_decline,
        merge=_merge,
        tell_apart=_tell_apart,
    )


async def _show(visit: PageVisit, added: Added | None = None) -> Document:
    tr, context = visit.tr, await frame.tournament_of(visit)
    tournament, table = context.tournament, context.standings()
    listed = {each.person: each for each in tournament.entrants}
    applicants = await visit.tx.load_all(Player, tournament.applicants)
    return frame.document(
        visit,
        context,
        "players",
        "/players",
        listed=[listed[person] for person in by_name(context, [*listed])],
        people=context.roster.people,
        out={p for p in listed if tournament.under_way and not (p in table and table[p].active)},
        fees=fees_text(tr, tournament),
        no_entry=entrants.why_no_entry(tournament, tr),
        remembered={p: context.name(tr, p) for p in by_name(context, adding.remembered(context))},
        questions=[
            (each.id, wording.question_text(tr, each), wording.answers(context, tr, each))
            for each in tournament.questions
        ],
        requests=[(each, namesakes.entered_as(context, each.name)) for each in applicants],
        twice=[
            (each, wording.namesakes_question(context, tr, each))
            for each in namesakes.on_the_list(context)
            if not tournament.closed
        ],
        said=wording.added_text(context, tr, added) if added else "",
    )


async def _mark(visit: PageVisit) -> None:
    context, person = await frame.tournament_of(visit), visit.number("person")
    entry_list.mark(visit, context, person, visit.typed("mark"), bool(visit.typed("on")))


async def _check_in_all(visit: PageVisit) -> None:
    entry_list.check_in_all(visit, await frame.tournament_of(visit))


async def _add(visit: PageVisit) -> Document:
    context = await frame.tournament_of(visit)
    return await _show(visit, await adding_lists.add_names(visit, context, visit.typed("names")))


async def _add_known(visit: PageVisit) -> Document:
    context = await frame.tournament_of(visit)
    return await _show(visit, await adding.add(visit, context, [visit.number("person")]))


async def _answer(visit: PageVisit) -> Document:
    context, question = await frame.tournament_of(visit), visit.number("question")
    return await _show(
        visit, await adding_lists.answer(visit, context, question, visit.typed("choice"))
    )


async def _admit(visit: PageVisit) -> None:
    await adding.admit(visit, await frame.tournament_of(visit), visit.number("account"))


async def _admit_as(visit: PageVisit) -> None:
    numbers = map(visit.number, ("account", "person"))
    await account_links.join_applicant(visit, await frame.tournament_of(visit), *numbers)


async def _decline(visit: PageVisit) -> None:
    await adding.decline(visit, await frame.tournament_of(visit), visit.number("account"))


async def _merge(visit: PageVisit) -> None:
    numbers = map(visit.number, ("typed", "other"))
    await account_links.join_namesakes(visit, await frame.tournament_of(visit), *numbers)


async def _tell_apart(visit: PageVisit) -> None:
    numbers = map(visit.number, ("typed", "other"))
    namesakes.tell_apart(visit, await frame.tournament_of(visit), *numbers)
