"""What a player does in a tournament: checking in, asking to enter, withdrawing and returning."""

from bot.club import events, signups
from bot.club.events import ClubEvent
from bot.errors import Declined
from bot.storage import Transaction
from bot.tournaments import entrants, namesakes
from bot.tournaments.context import TournamentContext
from bot.tournaments.lookup import own_entry
from bot.tournaments.news import News, Topic
from bot.tournaments.record import Entrant, Tournament
from bot.users import Caller, guest_limits
from bot.users.guest_limits import Limited

_MOST_APPLICANTS = 256


async def join(caller: Caller, context: TournamentContext) -> None:
    """Come to an online tournament in one step: sign up, check in, or take a place in an arena that
    is under way. It also ends a pause."""
    tr, tournament, me = caller.tr, context.tournament, caller.player
    entrant = context.entrant_of(me.id)
    if tournament.not_held:
        raise tr.refusal("Too few players came, so it did not take place.")
    if tournament.cancelled:
        raise tr.refusal("❌ This tournament is cancelled.")
    if tournament.finished_at:
        raise tr.refusal("The tournament is over.")
    if tournament.cup and not entrant:
        raise tr.refusal("This cup is for one group. Press “Join” under its card there.")
    if not tournament.started:
        if not entrant:
            await signups.sign_up(caller, tournament.id)
            await context.follow_event()
        if context.entrant_of(me.id) and tournament.can_be_joined:
            await check_in(caller, context)
    elif not (entrant and entrant.person in tournament.players):
        await _enter_arena(caller, context, entrant)
    elif tournament.arena and entrant.withdrawn:
        await rejoin(caller, context)


async def _enter_arena(caller: Caller, context: TournamentContext, entrant: Entrant | None) -> None:
    tr, me, event = caller.tr, caller.player, await context.event()
    if not context.tournament.arena:
        raise tr.refusal("It has begun, and sign-up is closed.")
    if why := entrants.why_no_entry(context.tournament, tr):
        raise Declined(why)
    if event and not entrant:
        network = me.network if me.guest and not me.organiser else None
        if not event.has_place_from(network):
            raise tr.refusal("There are no places left.")
        if network:
            await signups.count_guest(caller, event)
            event.networks[me.id] = network
        event.waiting = [each for each in event.waiting if each != me.id]
        events.save(caller.tx, event)
        caller.tx.save(context.roster)
    await entrants.enter(context, [entrant.person] if entrant else context.roster.of_players([me]))


def can_join(context: TournamentContext, account: int) -> bool:
    """Whether `join` would now put that player among those to be paired."""
    tournament, entrant = context.tournament, context.entrant_of(account)
    if not (tournament.can_be_joined and entrant):
        return tournament.can_be_joined and not tournament.cup
    if not tournament.started:
        return not entrant.checked_in
    return entrant.may_return if entrant.withdrawn else entrant.person not in tournament.players


async def can_be_joined_by(tx: Transaction, tournament: Tournament, account: int) -> bool:
    """`can_join` for a club's tournament. It loads the roster only for an entrant."""
    if not tournament.can_be_joined:
        return False
    event = await tx.load(ClubEvent, tournament.id) if account else None
    if not (event and account in event.entrants):
        return True
    context = await TournamentContext.load(tx, tournament.id)
    return context is not None and can_join(context, account)


def can_pause(tournament: Tournament, entrant: Entrant) -> bool:
    playing = entrant.person in tournament.players and not entrant.withdrawn
    return bool(tournament.arena) and tournament.can_be_joined and playing


async def pause(caller: Caller, context: TournamentContext) -> None:
    """Get no more opponents in an arena. A game that has begun is played out."""
    if can_pause(context.tournament, entrant := own_entry(caller, context)):
        await entrants.leave(context, entrant, may_return=True)


async def check_in(caller: Caller, context: TournamentContext) -> None:
    tournament, entrant = context.tournament, own_entry(caller, context)
    if tournament.not_held:
        raise caller.tr.refusal("Too few players came, so it did not take place.")
    if tournament.arena:
        await join(caller, context)
    if not (tournament.started or tournament.can_be_joined):
        raise caller.tr.refusal("Check-in is not open. You will be told when it is.")
    if not (tournament.started or entrant.checked_in):
        entrant.checked_in = True
        context.save()


def why_no_request(context: TournamentContext, caller: Caller) -> str:
    """Why someone cannot ask for a place. One who may be in already, by name, needs no free one."""
    if context.tournament.cup or context.tournament.arena:
        return caller.tr("It takes no requests.")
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
        if not context.tournament.arena:
            # A withdrawal may follow, and is told to the organisers.
            await guest_limits.spend(caller, Limited.MESSAGES)
        await entrants.rejoin(context, caller.tr, entrant)
