"""A player's part in a tournament, on its event's page."""

from dataclasses import dataclass, field

from bot.links import PageKind
from bot.tournaments import entrants, reporting, taking_part
from bot.tournaments.context import TournamentContext
from bot.tournaments.entrant_names import pairing_text
from bot.tournaments.lookup import find_tournament
from bot.tournaments.record import Outcome, Pairing
from bot.web.documents import Act
from bot.web.page_visit import PageVisit
from bot.wording.tournaments import PlayerStatus, claims_text, format_text, stage_text
from rules.tournaments import System


@dataclass
class TournamentView:
    online: bool
    about: str
    stage: str
    page: str
    status: str = ""
    actions: set[str] = field(default_factory=set)
    """The names of those that the player has now."""
    board: str = ""
    table: tuple[int, int] = (0, 0)
    """The round's id and the table's number, if the player can report its result."""
    claims: str = ""
    outcomes: dict[str, str] = field(default_factory=dict)
    confirming: str = ""
    """The outcome that the opponent has reported."""


async def view(visit: PageVisit, event_id: str) -> TournamentView:
    tr, me, context = visit.tr, visit.player.id, await find_tournament(visit, event_id)
    tournament, links, entrant = context.tournament, visit.tx.links, context.entrant_of(me)
    rules, current, status = tournament.rules, tournament.current, PlayerStatus(context)
    page = links.path(PageKind.TOURNAMENT, event_id)
    shown = TournamentView(rules.online, format_text(tr, rules), stage_text(tr, tournament), page)
    standing = status.standings.get(entrant.person) if entrant and current else None
    if entrant and (current or entrant.checked_in):
        shown.status = status.text(tr, entrant.person)
    if tournament.finished_at or tournament.cancelled:
        return shown
    event = await context.event()
    left_out = (entrant is None or current) and not (
        standing or (event and event.is_open(visit.at))
    )
    if me in tournament.applicants:
        shown.status = tr("Your request to enter is with the organiser.")
    elif left_out and not entrants.why_no_entry(tournament, tr):
        shown.actions.add("apply")
    if entrant is None:
        return shown
    offered = {
        "check_in": not current and rules.online and tournament.wait and not entrant.checked_in,
        "withdraw": standing and standing.active,
        "rejoin": entrant.withdrawn and entrant.may_return and rules.system is not System.KNOCKOUT,
    }
    shown.actions |= {name for name, is_open in offered.items() if is_open}
    if current and (pairing := current.pairing_of(entrant.person)) and pairing.outcome is None:
        shown.board = links.path(PageKind.MATCH, pairing.match) if pairing.match else ""
        shown.claims = claims_text(context, tr, pairing)
        if not (rules.online or pairing.disputed):
            shown.table = current.id, current.table_of(pairing)
            outcomes = scores(context, pairing)
            shown.outcomes = {
                code: pairing_text(context, tr, pairing, e) for code, e in outcomes.items()
            }
            claimed = pairing.claims.get(pairing.opponent(entrant.person) or 0)
            shown.confirming = next((code for code, e in outcomes.items() if e == claimed), "")
    return shown


def scores(context: TournamentContext, pairing: Pairing) -> dict[str, Outcome]:
    """Every score that a pairing can end with, by its value in a form."""
    points = range(context.tournament.rules.length)
    return {f"{won}:{lost}": Outcome(won, lost) for won in pairing.people for lost in points}


async def _tournament(visit: PageVisit) -> TournamentContext:
    visit.require_known()
    return await find_tournament(visit, visit.params["event"])


async def _check_in(visit: PageVisit) -> None:
    taking_part.check_in(visit, await _tournament(visit))


async def _apply(visit: PageVisit) -> None:
    await visit.enrol(named=True)
    await taking_part.apply(visit, await _tournament(visit))


async def _withdraw(visit: PageVisit) -> None:
    await taking_part.withdraw(visit, await _tournament(visit))


async def _rejoin(visit: PageVisit) -> None:
    await taking_part.rejoin(visit, await _tournament(visit))


async def _report(visit: PageVisit) -> None:
    table = await _tournament(visit), visit.number("round"), visit.number("table")
    outcomes = scores(table[0], reporting.own_table(visit, *table).pairing)
    await reporting.report(visit, *table, visit.chosen("outcome", outcomes))


async def _dispute(visit: PageVisit) -> None:
    await reporting.dispute(
        visit, await _tournament(visit), visit.number("round"), visit.number("table")
    )


ACTIONS: dict[str, Act] = {
    "check_in": _check_in,
    "apply": _apply,
    "withdraw": _withdraw,
    "rejoin": _rejoin,
    "report": _report,
    "dispute": _dispute,
}
