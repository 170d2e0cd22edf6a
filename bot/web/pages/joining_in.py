"""Joining an online tournament by one button, and a player's own part in an arena."""

from dataclasses import dataclass

from bot.links import PageKind
from bot.matches import seating
from bot.tournaments import taking_part
from bot.tournaments.context import TournamentContext
from bot.tournaments.lookup import find_tournament
from bot.web.page_visit import PageVisit, Redirect
from bot.wording.player_status import PlayerStatus


@dataclass
class OwnPart:
    status: str = ""
    board: str = ""
    join: str = ""
    """The label of the button that joins or comes back, if there is one."""
    can_pause: bool = False


def own_part(visit: PageVisit, context: TournamentContext) -> OwnPart:
    tr, tournament = visit.tr, context.tournament
    shown = OwnPart(join=tr("🙋 Join") * taking_part.can_join(context, visit.player.id))
    if entrant := context.entrant_of(visit.player.id):
        person, arena = entrant.person, tournament.arena
        shown.status = PlayerStatus(context).text(tr, person)
        shown.join = tr("▶️ Play on") if shown.join and entrant.withdrawn else shown.join
        shown.can_pause = taking_part.can_pause(tournament, entrant)
        if arena and (game := arena.game_of(person)):
            shown.board = visit.tx.links.path(PageKind.MATCH, game.match)
    return shown


async def join(visit: PageVisit, tournament_id: str) -> Redirect:
    """It leads to the page from which the player is taken to each board."""
    await visit.enrol(named=True)
    await taking_part.join(visit, context := await find_tournament(visit, tournament_id))
    if context.tournament.rules.arena or context.tournament.cup:
        return Redirect(visit.tx.links.path(PageKind.TOURNAMENT, tournament_id) + "?joined")
    return Redirect(f"/app/e/{tournament_id}")


async def waiting_board(visit: PageVisit, context: TournamentContext) -> Redirect | None:
    """The board of someone who has just joined, and was paired before their page had opened."""
    if "joined" not in visit.params:
        return None
    for table in await seating.tables_of(visit.tx, visit.player.id):
        seat, own = (
            table.seat_of(visit.player.id),
            table.owner and table.owner.id == context.tournament.id,
        )
        if own and seat and not (table.begun or table.match.ready[seat]):
            return Redirect(visit.tx.links.path(PageKind.MATCH, table.id))
    return None


async def pause(visit: PageVisit, tournament_id: str) -> None:
    visit.require_known()
    await taking_part.pause(visit, await find_tournament(visit, tournament_id))
