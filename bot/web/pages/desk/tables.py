"""One table at the desk: entering, correcting or clearing its result, and its clock's QR code."""

from bot.tournaments import refereeing
from bot.tournaments.context import TournamentContext
from bot.tournaments.entrant_names import pairing_text
from bot.tournaments.lookup import find_pairing
from bot.tournaments.record import Pairing, Round
from bot.tournaments.refereeing import Later
from bot.web.documents import Documents
from bot.web.page_visit import Document, PageVisit, Redirect
from bot.web.pages.clock import table_clock_url
from bot.web.pages.desk import frame
from bot.web.pages.outcomes import scores_and_rulings
from bot.wording.corrections import clearing_question, correction_effects, later_labels
from bot.wording.tournaments import claims_text

_LATER = {"": None} | {each.value: each for each in Later}


def add_pages(on: Documents) -> None:
    path = frame.PATH + "/t/{round:[0-9]{1,9}}/{table:[0-9]{1,3}}"
    on.page(path, _show, pick=_pick, confirm=_confirm, clear=_clear)


async def enter_first_result(visit: PageVisit) -> None:
    """From the round's page. It may come late or twice, from a device that was offline."""
    context = await frame.tournament_of(visit)
    played, pairing = find_pairing(visit, context, visit.number("round"), visit.number("table"))
    outcomes = scores_and_rulings(context, pairing)
    if visit.typed("outcome") not in outcomes:
        raise visit.tr.refusal("That table has changed meanwhile. Open it again.")
    outcome = outcomes[visit.typed("outcome")]
    refereeing.require_unchanged(visit, context, pairing, visit.number("changes"), outcome)
    await refereeing.enter_result(visit, context, played, pairing, outcome)


async def _table(visit: PageVisit) -> tuple[TournamentContext, Round, Pairing]:
    context, numbers = (
        await frame.tournament_of(visit),
        (visit.params[n] for n in ("round", "table")),
    )
    return context, *find_pairing(visit, context, *map(int, numbers))


async def _show(visit: PageVisit) -> Document:
    """With `outcome` in the address, it asks whether to record that."""
    tr, (context, played, pairing) = visit.tr, await _table(visit)
    tournament, outcomes = context.tournament, scores_and_rulings(context, pairing)
    picked, ways = visit.params.get("outcome", ""), []
    if outcome := outcomes.get(picked):
        labels: dict[Later | None, str] = {None: tr("Confirm")}
        if refereeing.needs_choice(tournament, played, pairing, outcome):
            labels = dict(later_labels(tr).items())
        ways = [
            (later or "", label, correction_effects(context, tr, played, pairing, outcome, later))
            for later, label in labels.items()
        ]
    can_clear = refereeing.can_clear(context, played, pairing)
    over_the_board = not tournament.rules.online and played is tournament.current
    return frame.document(
        visit,
        context,
        "table",
        "",
        follow="",
        played=played,
        pairing=pairing,
        standing=pairing_text(context, tr, pairing, pairing.outcome),
        claims=claims_text(context, tr, pairing),
        outcomes={code: pairing_text(context, tr, pairing, e) for code, e in outcomes.items()},
        picked=picked,
        ways=ways,
        clearing=clearing_question(context, tr, pairing) if can_clear else "",
        clock=table_clock_url(visit, tournament, pairing.table) if over_the_board else "",
    )


async def _pick(visit: PageVisit) -> Redirect:
    context, _, pairing = await _table(visit)
    visit.chosen("outcome", scores_and_rulings(context, pairing))
    return Redirect(f"{visit.path}?outcome={visit.typed('outcome')}")


async def _confirm(visit: PageVisit) -> Redirect:
    context, played, pairing = await _table(visit)
    outcome = visit.chosen("outcome", scores_and_rulings(context, pairing))
    refereeing.require_unchanged(visit, context, pairing, visit.number("changes"), outcome)
    later = visit.chosen("later", _LATER)
    await refereeing.enter_result(visit, context, played, pairing, outcome, later)
    earlier = played is not context.tournament.current and later is not Later.REOPEN
    return frame.to_desk(visit, f"?round={played.number}" * earlier)


async def _clear(visit: PageVisit) -> Redirect:
    context, played, pairing = await _table(visit)
    refereeing.require_unchanged(visit, context, pairing, visit.number("changes"), None)
    await refereeing.clear_result(visit, context, played, pairing)
    return frame.to_desk(visit)
