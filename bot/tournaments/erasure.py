"""The tournaments' part in erasing or hiding a person. Their results stay, under no name."""

from bot.club import schedule_changes
from bot.locales import Translator
from bot.storage import Transaction
from bot.text import lines
from bot.tournaments import ending, entrants, summaries
from bot.tournaments.context import TournamentContext
from bot.tournaments.news import NameErased, News, Topic
from bot.tournaments.roster import Person, load_roster


async def forget(tx: Transaction, player_id: int) -> None:
    """Erase a player's name, and those that they gave for their children.

    Call it before the player's matches are ended, so that a tournament knows why they were.
    """
    contexts, roster = await TournamentContext.load_open(tx, player_id), await load_roster(tx)
    for cup in await TournamentContext.load_cups(tx, player_id):
        contexts += [cup] * (not cup.tournament.closed)
    entered = [(context, context.entrant_of(player_id)) for context in contexts]
    for child in map(roster.people.__getitem__, roster.children_of(player_id)):
        if child.joined:  # the club had the name before the parent came
            child.parent, child.joined = None, False
            tx.save(roster)
    children = roster.children_of(player_id)
    for person in roster.with_account(player_id) + children:
        roster.people[person] = Person(name="", passing=roster.people[person].passing)
        tx.save(roster)
        await tx.emit(NameErased())
    await _erase_from_cups(tx, player_id)
    for context, entrant in entered:
        tournament, current = context.tournament, context.tournament.current
        if player_id in tournament.applicants:
            tournament.applicants.remove(player_id)
            context.save()
        own_children = [] if tournament.cup else [*filter(None, map(tournament.entrant, children))]
        leaving = [each for each in (entrant, *own_children) if each]
        if tournament.under_way and any(
            e.person in tournament.players and not e.withdrawn for e in leaving
        ):
            await News(context, Topic.ERASED).to_organisers()
        for entry in own_children:
            await entrants.leave(context, entry)
        if entrant is None:
            continue
        if not tournament.started and (event := await context.event()):
            event.entrants.remove(player_id)
            schedule_changes.fill_places(tx, event)
        pairing = current.pairing_of(entrant.person) if current else None
        in_match = pairing and pairing.match and not (pairing.outcome or pairing.disputed)
        if in_match or (tournament.arena and tournament.arena.game_of(entrant.person)):
            entrant.withdrawn, entrant.may_return = True, False
            await ending.settle(context)
        else:
            await entrants.leave(context, entrant)


async def _erase_from_cups(tx: Transaction, player_id: int) -> None:
    for context in await TournamentContext.load_cups(tx, player_id):
        for person in context.roster.with_account(player_id):
            context.roster.people[person] = Person(name="")
        if (cup := context.tournament.cup) and cup.host == player_id:
            cup.host = 0
        context.save()
        await tx.emit(NameErased())


async def warning(tx: Transaction, tr: Translator, player_id: int) -> str:
    """What erasing would do in tournaments, beyond taking the player's name off their results."""
    contexts, roster = await TournamentContext.load_open(tx), await load_roster(tx)
    contexts += await TournamentContext.load_cups(tx, player_id)
    playing = any(each.tournament.under_way and each.entrant_of(player_id) for each in contexts)
    has_children = any(not roster.people[each].joined for each in roster.children_of(player_id))
    return lines(
        tr("You leave the tournament under way, and forfeit an unfinished match.") * playing,
        tr("The children whom you have entered are withdrawn, and their names erased.")
        * has_children,
    )


async def release(tx: Transaction, player_id: int) -> None:
    """Part an idle guest from the entries that an organiser typed, so that the club keeps them."""
    roster = await load_roster(tx)
    for person in map(roster.people.__getitem__, roster.with_account(player_id)):
        if person.joined:
            person.account, person.joined = None, False
            tx.save(roster)


async def show_names_anew(tx: Transaction, player_id: int) -> None:
    """Redraw the pages and the groups' standings that list a player whose name is now shown
    otherwise."""
    summaries.mark_changed(tx)
    cups = [c for c in await TournamentContext.load_cups(tx, player_id) if not c.tournament.closed]
    for context in await TournamentContext.load_open(tx) + cups:
        if context.entrant_of(player_id):
            context.save()
