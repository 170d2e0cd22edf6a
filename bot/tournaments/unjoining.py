"""Undoing the join of an entry by name to an account."""

from bot.club import schedule_changes
from bot.tournaments.context import TournamentContext
from bot.tournaments.lookup import find_entrant
from bot.tournaments.news import News, Topic
from bot.tournaments.roster import free_name
from bot.users import Caller, Player


async def joined_entry(context: TournamentContext, person: int) -> int | None:
    """The id under which an entrant was typed in and then joined to an account, if they were."""
    people = context.roster.people
    if not (account := people[person].account):
        return person if people[person].joined else None
    own = context.roster.with_account(account)
    if joined := [each for each in own if people[each].joined]:
        return joined[-1]
    # Format 2 did not mark a join. It shows in a name that is not the account's.
    player = await context.tx.load(Player, account)
    return next((each for each in own if player and not people[each].is_called(player.name)), None)


async def undo_join(caller: Caller, context: TournamentContext, entered: int) -> None:
    """Part a person from the account that they were joined to. Their results stay with the name."""
    find_entrant(caller, context, entered)
    if (person := await joined_entry(context, entered)) is None:
        return
    tx, roster, typed = caller.tx, context.roster, context.roster.people[person]
    contexts = await TournamentContext.load_open(tx, caller.player.id)
    if any(each.tournament.rules.online and each.tournament.entrant(person) for each in contexts):
        raise caller.tr.refusal("They are in an online tournament, where they need that account.")
    account, contact = typed.account, typed.contact or 0
    typed.account, typed.parent, typed.joined = None, None, False
    player, own = await tx.load(Player, contact), roster.with_account(contact) if account else []
    if player and own:
        roster.set_name(own[0], "")
        roster.set_name(own[0], free_name(player.name, roster.by_name()))
    tx.save(roster)
    for each in contexts:
        await _part_entries(each, person, account)
    await News(context, Topic.UNJOINED, person=person).to_accounts([contact])


async def _part_entries(context: TournamentContext, person: int, account: int | None) -> None:
    tournament = context.tournament
    for entrant in [*tournament.entrants]:
        if person in (before := {each.person: each for each in entrant.made_from}):
            own = before.pop(entrant.person)
            entrant.made_from = []
            if any(each.paid for each in before.values()):  # the fee goes back with its entry
                entrant.paid, entrant.amount = own.paid, own.amount
            tournament.entrants += before.values()
    if not tournament.entrant(person):
        return
    if pairing := tournament.current and tournament.current.pairing_of(person):
        pairing.claims.pop(person, None)  # that account was not theirs to speak for
        pairing.disputed &= pairing.match is not None
    if account and not context.entrant_of(account) and (event := await context.event()):
        event.by_name += 1  # so that the place is not given away
        schedule_changes.withdraw(context.tx, event, account)
    tournament.preview = None
    await context.follow_event()
    context.save()
