"""A parent enters a child, who needs no account. The parent is told, and reports, for them."""

from bot.club import signups
from bot.errors import Declined
from bot.text import too_long_text
from bot.tournaments import entrants
from bot.tournaments.context import TournamentContext
from bot.tournaments.roster import LONGEST_NAME, NUMBERED, Person, name_key
from bot.users import Caller
from bot.users.names import legible

MOST_CHILDREN = 4
"""Of one parent, in one tournament."""
_MOST_REMEMBERED = 12


async def can_enter(caller: Caller, context: TournamentContext) -> bool:
    event = await context.event()
    return event is not None and event.is_open(caller.at) and not context.tournament.rules.online


async def enter_child(caller: Caller, context: TournamentContext, typed: str) -> int:
    """Enter the caller's child of that name, who is remembered for later tournaments."""
    tr, me, roster, tournament = caller.tr, caller.player, context.roster, context.tournament
    event, name = await signups.find_open(caller, tournament.id), legible(typed)
    if tournament.rules.online:
        raise caller.stale_button()
    if not name:
        raise tr.refusal("Type the child's name.")
    if len(name) > LONGEST_NAME:
        raise Declined(too_long_text(tr, LONGEST_NAME))
    own = {name_key(NUMBERED.sub("", roster.people[p].name)): p for p in roster.children_of(me.id)}
    if (child := own.get(name_key(NUMBERED.sub("", name)))) and tournament.entrant(child):
        return child
    entered = [person for person in context.people_of(me.id) if not context.account(person)]
    if len(entered) >= MOST_CHILDREN or (not child and len(own) >= _MOST_REMEMBERED):
        raise tr.refusal("To enter more children, write to the organiser.")
    network = me.network if me.guest and not me.organiser else None
    if why := entrants.why_no_entry(tournament, tr):
        raise Declined(why)
    if not event.has_place_from(network):
        raise tr.refusal("There is no free place for a child. Write to the organiser.")
    if network:
        await signups.count_guest(caller, event)
    if child is None:
        [child] = roster.add_all([Person(name=name, parent=me.id, passing=True)])
        caller.tx.save(roster)
    event.child_networks |= {child: network} if network else {}
    await entrants.enter(context, [child])
    return child


def not_entered(context: TournamentContext, parent: int) -> dict[int, str]:
    """The names of a parent's children who are not on this list."""
    people, children = context.roster.people, context.roster.children_of(parent)
    return {p: people[p].name for p in children if not context.tournament.entrant(p)}
