"""Finding the tournament, round, table or entrant that a request names."""

from bot.tournaments.context import TournamentContext
from bot.tournaments.record import Entrant, Pairing, Round
from bot.users import Caller


async def find_tournament(caller: Caller, event_id: str) -> TournamentContext:
    if (context := await TournamentContext.load(caller.tx, event_id, caller.player.id)) is None:
        raise caller.tr.refusal("That tournament is no longer listed. See /schedule.")
    return await for_reader(caller, context)


async def find_to_run(caller: Caller, event_id: str) -> TournamentContext:
    """A tournament of the club, for one of its organisers."""
    caller.require_organiser()
    if (context := await find_tournament(caller, event_id)).tournament.cup:
        raise caller.stale_button()
    return context


def runs(caller: Caller, context: TournamentContext) -> bool:
    return caller.is_organiser and not context.tournament.cup


async def for_reader(caller: Caller, context: TournamentContext) -> TournamentContext:
    """The tournament with the names that the caller may see, on a screen of their own."""
    if runs(caller, context):
        return context.in_full()
    return (await context.public()).seen_by(caller.player.id)


def find_round(caller: Caller, context: TournamentContext, round_id: int) -> Round:
    for each in context.tournament.rounds:
        if each.id == round_id:
            return each
    raise caller.tr.refusal("That round has been taken back. /tournament shows how things stand.")


def find_pairing(
    caller: Caller, context: TournamentContext, round_id: int, table: int
) -> tuple[Round, Pairing]:
    found = find_round(caller, context, round_id)
    if (pairing := found.at_table(table)) is None:
        raise caller.stale_button()
    return found, pairing


def require_not_cancelled(caller: Caller, context: TournamentContext) -> None:
    if context.tournament.cancelled:
        raise caller.tr.refusal("❌ This tournament is cancelled.")


def find_entrant(caller: Caller, context: TournamentContext, person: int) -> Entrant:
    """For an organiser: someone on the list."""
    caller.require_organiser()
    if (entrant := context.tournament.entrant(person)) is None:
        raise caller.tr.refusal("That person is no longer on the list.")
    return entrant


def own_entry(caller: Caller, context: TournamentContext, child: int = 0) -> Entrant:
    """The caller's own entry, or that of a child of theirs."""
    entrant = context.tournament.entrant(child) if child else context.entrant_of(caller.player.id)
    if entrant is None or entrant.person not in context.people_of(caller.player.id):
        raise (
            caller.stale_button() if child else caller.tr.refusal("You are not in this tournament.")
        )
    return entrant
