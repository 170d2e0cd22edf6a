"""Adding entrants: those whom the club remembers, and those who ask to enter."""

from dataclasses import dataclass, field

from bot.errors import Declined
from bot.tournaments import entrants
from bot.tournaments.context import TournamentContext
from bot.tournaments.entrant_names import names_text
from bot.tournaments.namesakes import entered_as
from bot.tournaments.news import News, Topic
from bot.users import Caller, Player


@dataclass
class Added:
    new: list[int] = field(default_factory=list)
    already_in: list[int] = field(default_factory=list)
    repeated: list[str] = field(default_factory=list)
    """The names that the list had more than once."""
    headings: list[str] = field(default_factory=list)


async def find_applicant(caller: Caller, context: TournamentContext, account: int) -> Player:
    caller.require_organiser()
    player = await caller.tx.load(Player, account)
    if player is None or account not in context.tournament.applicants:
        raise caller.tr.refusal("That request has been dealt with.")
    return player


async def admit(caller: Caller, context: TournamentContext, account: int) -> Added:
    """Enter someone who has asked to, as a person of their own."""
    player = await find_applicant(caller, context, account)
    caller.tx.save(context.roster)
    [person] = context.roster.of_players([player])
    context.tournament.told_apart += [(p, person) for p in entered_as(context, player.name)]
    return await add(caller, context, [person])


async def decline(caller: Caller, context: TournamentContext, account: int) -> None:
    await find_applicant(caller, context, account)
    context.tournament.applicants.remove(account)
    context.save()
    await News(context, Topic.DECLINED).to_accounts([account])


async def add(caller: Caller, context: TournamentContext, people: list[int]) -> Added:
    """Enter those people of the roster who are not in yet."""
    caller.require_organiser()
    tournament, roster = context.tournament, context.roster
    if not all(person in roster.people and roster.people[person].name for person in people):
        raise caller.stale_button()
    inside, identity = entered(context), roster.identities()
    # Someone who is on the list but not in the draw keeps the id that they have there.
    listed = {identity[each.person]: each.person for each in tournament.entrants}
    coming = (identity[person] for person in people if person not in inside)
    new = [*dict.fromkeys(listed.get(person, person) for person in coming)]
    require_accounts(caller, context, new)
    if new and (why := entrants.why_no_entry(tournament, caller.tr, len(new))):
        raise Declined(why)
    await entrants.enter(context, new)
    return Added(new, [person for person in people if person in inside])


def require_accounts(caller: Caller, context: TournamentContext, people: list[int]) -> None:
    tr, guests = caller.tr, [person for person in people if context.account(person) is None]
    if context.tournament.rules.online and guests:
        names = names_text(context, tr, guests, 3)
        raise tr.refusal(
            "To play online, these people need an account in the bot or on the site: {names}.",
            names=names,
        )


def entered(context: TournamentContext) -> set[int]:
    """Every id of those who are on the list or, after the start, in the draw."""
    tournament, identity = context.tournament, context.roster.identities()
    people = tournament.players if tournament.started else [e.person for e in tournament.entrants]
    same = {identity[person] for person in people}
    return {person for person, earliest in identity.items() if earliest in same}


def remembered(context: TournamentContext) -> list[int]:
    """Those who have entered before, and could be added."""
    inside, roster = entered(context), context.roster
    return [
        person
        for person, earliest in roster.identities().items()
        if person == earliest and roster.people[person].name and person not in inside
        if context.account(person) or not context.tournament.rules.online
    ]
