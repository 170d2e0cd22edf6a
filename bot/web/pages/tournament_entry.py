"""A player's part in a tournament, and their children's, on its event's page."""

from dataclasses import dataclass, field

from bot.links import PageKind
from bot.tournaments import children, reporting, taking_part
from bot.tournaments.context import TournamentContext
from bot.tournaments.entrant_names import pairing_text
from bot.tournaments.lookup import find_tournament
from bot.tournaments.record import Entrant
from bot.web.documents import Act
from bot.web.page_visit import PageVisit
from bot.web.pages import joining_in
from bot.web.pages.clock import table_clock_url
from bot.web.pages.joining_in import OwnPart
from bot.web.pages.outcomes import code_of, scores
from bot.wording.player_status import PlayerStatus, leaving_question
from bot.wording.tournaments import claims_text, format_text, stage_text


@dataclass
class EntryView:
    """The reader's own entry, or that of a child of theirs."""

    child: int
    status: str
    actions: set[str] = field(default_factory=set)
    """The names of those that the entrant has now."""
    leaving: str = ""
    """The question before a withdrawal, if they can withdraw."""
    board: str = ""
    clock: str = ""
    table: tuple[int, int] = (0, 0)
    """The round's id and the table's number, if the player can report its result."""
    claims: str = ""
    outcomes: dict[str, str] = field(default_factory=dict)
    confirming: str = ""
    """The outcome that the opponent has reported."""


@dataclass
class TournamentView:
    online: bool
    about: str
    stage: str
    page: str
    entries: list[EntryView]
    applied: bool
    can_apply: bool
    can_enter_child: bool
    known_children: list[str]
    own: OwnPart | None
    """In place of the entries, once an arena has begun."""


async def view(visit: PageVisit, event_id: str) -> TournamentView:
    tr, me, context = visit.tr, visit.player.id, await find_tournament(visit, event_id)
    tournament, status, own = context.tournament, PlayerStatus(context), context.entrant_of(me)
    event, applied = await context.event(), me in tournament.applicants
    has_place = own and (not tournament.started or own.person in tournament.players)
    left_out = not (
        has_place or applied or tournament.closed or (event and event.is_open(visit.at))
    )
    entrants = filter(None, map(tournament.entrant, context.people_of(me)))
    return TournamentView(
        tournament.rules.online,
        format_text(tr, tournament.rules),
        stage_text(tr, tournament),
        visit.tx.links.path(PageKind.TOURNAMENT, event_id),
        [
            e
            for entrant in entrants
            if not tournament.arena and (e := _entry(visit, status, entrant))
        ],
        applied=applied and not tournament.closed,
        can_apply=left_out and not taking_part.why_no_request(context, visit),
        can_enter_child=await children.can_enter(visit, context),
        known_children=[*children.not_entered(context, me).values()],
        own=joining_in.own_part(visit, context) if tournament.arena else None,
    )


def _entry(visit: PageVisit, status: PlayerStatus, entrant: Entrant) -> EntryView | None:
    """None where the event's own card says all that there is."""
    tr, context, person = visit.tr, status.context, entrant.person
    tournament, current = context.tournament, context.tournament.current
    child = 0 if context.account(person) else person
    told = current or entrant.checked_in or child
    shown = EntryView(child, status.text(tr, person) if told else "")
    if tournament.closed:
        return shown if shown.status else None
    standing = status.standings.get(person) if current else None
    calling = tournament.can_be_joined and not child
    offered = {
        "check_in": calling and not entrant.checked_in,
        "rejoin": taking_part.may_return(context, entrant),
    }
    shown.actions = {name for name, is_open in offered.items() if is_open}
    if (standing and standing.active) or (child and not current):
        shown.leaving = leaving_question(context, tr, child)
    if current and (pairing := current.pairing_of(person)) and pairing.outcome is None:
        links = visit.tx.links
        shown.board = links.path(PageKind.MATCH, pairing.match) if pairing.match else ""
        shown.claims = claims_text(context, tr, pairing)
        if not (tournament.rules.online or pairing.disputed):
            shown.table, outcomes = (current.id, pairing.table), scores(context, pairing).items()
            shown.clock = table_clock_url(visit, tournament, pairing.table)
            shown.outcomes = {code: pairing_text(context, tr, pairing, e) for code, e in outcomes}
            claimed = reporting.to_confirm(context, pairing, person)
            shown.confirming = code_of(claimed) if claimed else ""
    return shown if shown.status or shown.actions else None


async def _tournament(visit: PageVisit) -> TournamentContext:
    visit.require_known()
    return await find_tournament(visit, visit.params["event"])


async def _check_in(visit: PageVisit) -> None:
    await taking_part.check_in(visit, await _tournament(visit))


async def _apply(visit: PageVisit) -> None:
    await visit.enrol(named=True)
    await taking_part.apply(visit, await _tournament(visit))


async def _enter_child(visit: PageVisit) -> None:
    await visit.enrol(named=True)
    await children.enter_children(visit, await _tournament(visit), visit.typed("child_name"))


async def _withdraw(visit: PageVisit) -> None:
    await taking_part.withdraw(visit, await _tournament(visit), visit.number("child"))


async def _rejoin(visit: PageVisit) -> None:
    await taking_part.rejoin(visit, await _tournament(visit), visit.number("child"))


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
    "come": lambda visit: joining_in.join(visit, visit.params["event"]),
    "pause": lambda visit: joining_in.pause(visit, visit.params["event"]),
    "apply": _apply,
    "enter_child": _enter_child,
    "withdraw": _withdraw,
    "rejoin": _rejoin,
    "report": _report,
    "dispute": _dispute,
}
