"""A parent enters a child, who needs no account. The parent is told, and reports, for them."""

from bot.club import reminder_choices, signups
from bot.errors import Declined
from bot.text import too_long_text
from bot.tournaments import entrants
from bot.tournaments.context import TournamentContext
from bot.tournaments.roster import LONGEST_NAME, NUMBERED, Person, name_key
from bot.tournaments.typed_lists import read_list
from bot.users import Caller

MOST_CHILDREN = 4
"""Of one parent, in one tournament."""
_MOST_REMEMBERED = 12


async def can_enter(caller: Caller, context: TournamentContext) -> bool:
    event = await context.event()
    return event is not None and event.is_open(caller.at) and not context.tournament.rules.online


async def enter_children(caller: Caller, context: TournamentContext, typed: str) -> None:
    """Enter each child whom the text names."""
    if len(typed) > MOST_CHILDREN * 2 * LONGEST_NAME:
        raise Declined(too_long_text(caller.tr, LONGEST_NAME))
    lines = read_list(typed)
    if not lines or any(len(each.readings) != 1 for each in lines):
        raise caller.tr.refusal("Type just the child's name and surname.")
    for line in lines:
        await enter_child(caller, context, line.readings[0][0])


async def enter_child(caller: Caller, context: TournamentContext, name: str) -> None:
    """Enter the caller's child of that name, who is remembered for later tournaments."""
    tr, me, roster, tournament = caller.tr, caller.player, context.roster, context.tournament
    event = await signups.find_open(caller, tournament.id)
    if tournament.rules.online:
        raise caller.stale_button()
    if len(name) > LONGEST_NAME:
        raise Declined(too_long_text(tr, LONGEST_NAME))
    own = {name_key(NUMBERED.sub("", roster.people[p].name)): p for p in roster.children_of(me.id)}
    if (child := own.get(name_key(NUMBERED.sub("", name)))) and tournament.entrant(child):
        return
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
    if not me.reminders_off:
        await reminder_choices.remind_of_sign_ups(caller)
    await entrants.enter(context, [child])


def not_entered(context: TournamentContext, parent: int) -> dict[int, str]:
    """The names of a parent's children who are not on this list."""
    people, children = context.roster.people, context.roster.children_of(parent)
    return {p: people[p].name for p in children if not context.tournament.entrant(p)}
