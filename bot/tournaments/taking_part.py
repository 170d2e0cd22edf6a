"""What a player does in a tournament: checking in, asking to enter, withdrawing and returning."""

from bot.errors import Declined
from bot.tournaments import entrants
from bot.tournaments.context import TournamentContext
from bot.tournaments.lookup import own_entry
from bot.tournaments.news import News, Topic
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


async def apply(caller: Caller, context: TournamentContext) -> bool:
    """Ask the organisers for a place. False for someone who has one."""
    tr, tournament, me = caller.tr, context.tournament, caller.player
    entrant = context.entrant_of(me.id)
    if entrant and (not tournament.started or entrant.person in tournament.players):
        return False
    if why := entrants.why_no_entry(tournament, tr):
        raise Declined(why)
    if len(tournament.applicants) >= _MOST_APPLICANTS:
        raise tr.refusal("The list is full: it holds {n} people.", n=_MOST_APPLICANTS)
    if me.id not in tournament.applicants:
        await guest_limits.spend(caller, Limited.MESSAGES)
        tournament.applicants.append(me.id)
        context.save()
        await News(context, Topic.APPLIED, applicant=me).to_organisers(skip_actor=False)
    return True


async def withdraw(caller: Caller, context: TournamentContext, *, dry_run: bool = False) -> bool:
    """Leave a tournament that is under way. False if there is none to leave."""
    tournament, entrant = context.tournament, own_entry(caller, context)
    playing = tournament.started and not (tournament.finished_at or entrant.withdrawn)
    if playing and not dry_run:
        await entrants.leave(context, entrant, may_return=True)
        await News(context, Topic.WITHDREW, person=entrant.person).to_organisers()
    return playing


async def rejoin(caller: Caller, context: TournamentContext) -> None:
    if (entrant := own_entry(caller, context)).withdrawn:
        if not entrant.may_return:
            raise caller.tr.refusal("Only an organiser can bring you back.")
        await guest_limits.spend(caller, Limited.MESSAGES)  # a withdrawal may follow, and is told
        await entrants.rejoin(context, caller.tr, entrant)
