"""What the desk's pages share: their tournament, their address and their tabs."""

from bot.links import PageKind
from bot.tournaments import namesakes
from bot.tournaments.context import TournamentContext
from bot.tournaments.lookup import find_to_run
from bot.web.page_visit import Document, PageVisit, Redirect
from bot.wording.tournaments import stage_text

PATH = "organiser/e/{event}/desk"


async def tournament_of(visit: PageVisit) -> TournamentContext:
    context = await find_to_run(visit, visit.params["event"])
    if context.tournament.rules.arena:
        raise visit.tr.refusal("An arena runs by itself, and has no desk.")
    return context


def to_desk(visit: PageVisit, page: str = "") -> Redirect:
    return Redirect(f"/app/{PATH.format_map(visit.params)}{page}")


def document(
    visit: PageVisit, context: TournamentContext, template: str, tab: str, **values: object
) -> Document:
    """A page of the desk, which follows the tournament. Notices would only move its buttons."""
    tr, tournament = visit.tr, context.tournament
    unsettled = 0 if tournament.closed else namesakes.count_unsettled(context)
    shared = {
        "desk": to_desk(visit).path,
        "tabs": {
            "": tr("Round"),
            "/players": tr("Players") + f" ❓{unsettled}" * bool(unsettled),
            "/print/standings": tr("Places"),
            "/more": tr("More"),
        },
        "tab": tab,
        "tournament": tournament,
        "stage": stage_text(tr, tournament),
        "follow": visit.tx.links.path(PageKind.TOURNAMENT, tournament.id),
        "name": lambda person: context.name(tr, person),
        "notices_here": [],
        "said": "",
    }
    page = Document(f"desk/{template}", tournament.details.title)
    page.values |= shared | values
    return page
