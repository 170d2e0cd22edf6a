"""What a player does in a tournament: checking in, asking to enter, withdrawing and returning."""

from bot.errors import Declined
from bot.tournaments import entrants, namesakes
from bot.tournaments.context import TournamentContext
from bot.tournaments.lookup import own_entry
from bot.tournaments.news import News, Topic
from bot.tournaments.record import Entrant
from bot.users import Caller, guest_limits
from bot.users.guest_limits import Limited

_MOST_APPLICANTS = 256


def check_in(caller: Caller, context: TournamentContext) -> None:
    tournament, entrant = context.tournament, own_entry(caller, context)
    if not tournament.started and not (tournament.rules.online and tournament.wait):
        raise caller.tr.refusal("Check-in is not open. You will be told when it is.")
    if not (tournament.started or entrant.checked_in):
        entrant.checked_in = True
        context.save()


def why_no_request(context: TournamentContext, caller: Caller) -> str:
    """Why someone cannot ask for a place. One who may be in already, by name, needs no free one."""
    if not context.tournament.closed and namesakes.entered_as(context, caller.player.name):
        return ""
    return entrants.why_no_entry(context.tournament, caller.tr)


async def apply(caller: Caller, context: TournamentContext) -> bool:
    """Ask the organisers for a place. False for someone who has one."""
    tr, tournament, me = caller.tr, context.tournament, caller.player
    entrant = context.entrant_of(me.id)
    if entrant and (not tournament.started or entrant.person in tournament.players):
        return False
    if why := why_no_request(context, caller):
        raise Declined(why)
    if len(tournament.applicants) >= _MOST_APPLICANTS:
        raise tr.refusal("The list is full: it holds {n} people.", n=_MOST_APPLICANTS)
    if me.id not in tournament.applicants:
        await guest_limits.spend(caller, Limited.MESSAGES)
        tournament.applicants.append(me.id)
        context.save()
        await News(context, Topic.APPLIED, applicant=me).to_organisers(skip_actor=False)
    return True


async def withdraw(
    caller: Caller, context: TournamentContext, child: int = 0, *, dry_run: bool = False
) -> bool:
    """Leave a tournament that is under way, or take a child out of it at any time. False if there
    is none to leave."""
    tournament, entrant = context.tournament, own_entry(caller, context, child)
    listed_child = not (tournament.started or context.account(entrant.person))
    playing = listed_child or (tournament.under_way and not entrant.withdrawn)
    if playing and not dry_run:
        await entrants.leave(context, entrant, may_return=True)
        if not listed_child:
            await News(context, Topic.WITHDREW, person=entrant.person).to_organisers()
    return playing


def may_return(context: TournamentContext, entrant: Entrant) -> bool:
    allowed = entrant.withdrawn and entrant.may_return and context.tournament.under_way
    return allowed and entrants.can_return(context, entrant.person)


async def rejoin(caller: Caller, context: TournamentContext, child: int = 0) -> None:
    if (entrant := own_entry(caller, context, child)).withdrawn:
        if not entrant.may_return:
            raise caller.tr.refusal("Only an organiser can bring you back.")
        await guest_limits.spend(caller, Limited.MESSAGES)  # a withdrawal may follow, and is told
        await entrants.rejoin(context, caller.tr, entrant)
