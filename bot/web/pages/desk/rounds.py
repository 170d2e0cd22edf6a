"""The desk's main page: the round's tables, and drawing the next."""

from bot.tournaments import rounds, running, typed_results
from bot.tournaments.entrant_names import names_text, pairing_text
from bot.tournaments.lookup import find_round
from bot.tournaments.typed_results import Taken
from bot.web.documents import Documents
from bot.web.page_visit import Document, PageVisit
from bot.web.pages.desk import frame, tables
from bot.web.pages.outcomes import code_of
from bot.wording import tournaments as wording
from bot.wording.entrants import latecomers_text, unsettled_text
from bot.wording.typed_results import meant_label, taken_text


def add_pages(on: Documents) -> None:
    on.page(
        frame.PATH,
        _show,
        draw=_draw,
        swap=_swap,
        publish=_publish,
        result=tables.enter_first_result,
        typed=_take_typed,
        resume=_resume,
    )


async def _show(visit: PageVisit, taken: Taken | None = None) -> Document:
    tr, context = visit.tr, await frame.tournament_of(visit)
    tournament, asked = context.tournament, visit.params.get("round")
    earlier = next((each for each in tournament.rounds if str(each.number) == asked), None)
    preview = None if earlier or tournament.closed else tournament.preview
    starters = rounds.starters(tournament)
    met = tournament.meetings()
    drawn = tournament.players if tournament.started else starters
    absent = [e.person for e in tournament.entrants if e.person not in drawn]
    return frame.document(
        visit,
        context,
        "round",
        "",
        shown=earlier or preview or tournament.current,
        previewing=preview is not None,
        can_draw=tournament.between_rounds and not (tournament.closed or tournament.rules.online),
        again=lambda pairing: frozenset(pairing.people) in met,
        text_of=lambda pairing, outcome: pairing_text(context, tr, pairing, outcome),
        about=wording.format_text(tr, tournament.rules),
        expected=wording.rounds_to_expect(tr, tournament.rules, len(starters)),
        starters=len(starters),
        absent="" if tournament.closed else names_text(context, tr, absent),
        late=latecomers_text(context, tr),
        unsettled=unsettled_text(context, tr),
        no_medals=wording.no_medals_text(tr, tournament) if tournament.finished_at else "",
        said=taken_text(tr, taken) if taken else "",
        to_confirm=_to_confirm(visit, taken) if taken else {},
        retyped="\n".join(line for line, _ in taken.refused) if taken else visit.typed("results"),
    )


def _to_confirm(visit: PageVisit, taken: Taken) -> dict[str, str]:
    """The label of each page that asks about a typed line."""
    return {
        f"{visit.path}/t/{each.played.id}/{each.pairing.table}?outcome={code_of(each.outcome)}": (
            meant_label(visit.tr, each)
        )
        for each in taken.to_confirm
    }


async def _draw(visit: PageVisit) -> None:
    await running.draw(visit, await frame.tournament_of(visit), visit.number("number"))


async def _swap(visit: PageVisit) -> None:
    numbers = map(visit.number, ("round", "one", "other"))
    running.swap(visit, await frame.tournament_of(visit), *numbers)


async def _publish(visit: PageVisit) -> None:
    await running.publish(visit, await frame.tournament_of(visit), visit.number("round"))


async def _resume(visit: PageVisit) -> None:
    await running.pause(visit, await frame.tournament_of(visit), on=False)


async def _take_typed(visit: PageVisit) -> Document:
    context = await frame.tournament_of(visit)
    shown = find_round(visit, context, visit.number("round"))
    lines = typed_results.read_lines(visit.typed("results"), shown.number)
    if not lines:
        raise visit.tr.refusal("I see no score there.")
    return await _show(visit, await typed_results.take(visit, [context], lines))
