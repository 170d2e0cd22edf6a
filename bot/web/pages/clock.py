"""The match clock for a real board: by itself, or at a tournament's table by its QR code."""

from bot.links import PageKind
from bot.tournaments import reporting
from bot.tournaments.context import TournamentContext
from bot.tournaments.entrant_names import pairing_text
from bot.tournaments.formats import Format
from bot.tournaments.lookup import find_pairing, find_tournament
from bot.tournaments.record import Tournament
from bot.tournaments.setting_up import NUMBERS
from bot.web.documents import Documents, signed_subject
from bot.web.page_visit import Document, PageVisit
from bot.web.pages.outcomes import code_of, scores
from bot.wording.tournaments import claims_text
from rules import Variant


def add_pages(on: Documents) -> None:
    on.page("clock", _show_alone)
    on.page("{kind:clock}/{link}", _show_table, offer=_offer)


def table_clock_url(visit: PageVisit, tournament: Tournament, table: int) -> str:
    """The same in every round, so that a card can stay on the table all day."""
    return visit.tx.links.url(PageKind.CLOCK, f"{tournament.id}.{table}")


def _document(visit: PageVisit, rules: Format, **values: object) -> Document:
    tr = visit.tr
    alone = {
        "title": tr("Match clock"),
        "about": tr("A clock and a score for a match on a real board, on one phone."),
        "names": [tr("White"), tr("Black")],
        "ranges": NUMBERS,
        "standings": "",
        "status": "",
        "table": {},
    }
    document = Document("clock", "", rules=rules)
    document.values |= alone | values
    return document


async def _show_alone(visit: PageVisit) -> Document:
    return _document(visit, Format.usual(Variant.LONG, online=False))


async def _table(visit: PageVisit) -> tuple[TournamentContext, int]:
    event_id, _, table = signed_subject(visit).rpartition(".")
    return await find_tournament(visit, event_id), int(table)


async def _show_table(visit: PageVisit) -> Document:
    tr, (context, number) = visit.tr, await _table(visit)
    tournament, current = context.tournament, context.tournament.current
    values: dict[str, object] = {
        "title": tr("Table {n}", n=number),
        "about": tournament.details.title,
        "standings": visit.tx.links.path(PageKind.TOURNAMENT, tournament.id),
        "status": tr("No match is drawn for this table just now."),
    }
    if current and not tournament.cancelled and (pairing := current.at_table(number)):
        status = claims_text(context, tr, pairing)
        if pairing.outcome:
            result = pairing_text(context, tr, pairing, pairing.outcome)
            status = tr("✅ Recorded: {result}", result=result)
        elif pairing.disputed:
            status = tr("An organiser will settle this result.")
        elif status:
            status = tr("{report}. That is not confirmed yet.", report=status)
        # What the opponent has reported can be confirmed from here, so it is not among these.
        sent = [pairing.offered, *map(pairing.claims.get, context.people_of(visit.player.id))]
        values |= {
            "title": tr("Round {n}, table {table}", n=current.number, table=number),
            "names": [context.name(tr, person) for person in pairing.people],
            "status": status,
            "table": {
                "round": current.id,
                "people": pairing.people,
                "open": not (pairing.outcome or pairing.disputed or tournament.rules.online),
                "sent": [code_of(each) for each in sent if each],
            },
        }
    return _document(visit, tournament.rules, **values)


async def _offer(visit: PageVisit) -> None:
    (context, table), round_id = await _table(visit), visit.number("round")
    _, pairing = find_pairing(visit, context, round_id, table)
    outcome = visit.chosen("outcome", scores(context, pairing))
    await reporting.offer(visit, context, round_id, table, outcome)
