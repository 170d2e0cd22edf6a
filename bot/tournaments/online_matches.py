"""The real matches of an online round: opening them, and hearing how they end."""

from datetime import timedelta

from bot.matches import open_games, seating
from bot.matches.lobby import players_here
from bot.matches.referee import Referee
from bot.matches.start import show_new, start_match
from bot.matches.table import AbortReason, Owner, Table
from bot.storage import Transaction
from bot.tournaments import results
from bot.tournaments.context import TournamentContext
from bot.tournaments.news import News, Topic
from bot.tournaments.record import Outcome, Pairing, Round
from bot.users import Player
from rules import Seat

OWNER = "tournament"


async def open_match(
    context: TournamentContext, current: Round, pairing: Pairing, *, last_chance: bool
) -> None:
    """Open a pairing's match. While a player is busy it waits; at the last chance they forfeit."""
    tx, tournament = context.tx, context.tournament
    players = [await tx.load_or_new(Player, context.account(p) or 0) for p in pairing.people]
    busy = [
        person
        for person, player in zip(pairing.people, players, strict=True)
        if not player.id or await seating.limit_reached(tx, player.id, timed=True)
    ]
    if busy and last_chance:
        await _forfeit(context, current, pairing, busy)
    elif busy and not pairing.told_busy:
        pairing.told_busy = True
        await News(context, Topic.PLAYER_BUSY).to_players(busy)
        for waiting in set(pairing.people) - set(busy):
            await News(context, Topic.OPPONENT_BUSY, person=busy[0]).to_players([waiting])
        context.save()
    elif not busy:
        pairing.match = (await open_table(context, players, Owner(OWNER, tournament.id))).id
        await News(context, Topic.MATCH_OPEN).to_players(pairing.people)
        context.save()


async def open_table(context: TournamentContext, players: list[Player], owner: Owner) -> Table:
    """Seat two players on the tournament's terms. The club's games are listed in the lobby."""
    tx, rules = context.tx, context.tournament.rules
    table = await start_match(tx, rules.terms, *players, owner=owner)
    table.ready_wait = timedelta(minutes=rules.ready_minutes)
    for player in players:
        await players_here.leave(tx, player.id)
    if not context.tournament.cup:
        open_games.add(tx, table)
    Referee(tx, table).save()
    return await show_new(tx, table)


async def _forfeit(
    context: TournamentContext, current: Round, pairing: Pairing, absent: list[int]
) -> None:
    """Those who did not come lose, and are not paired again unless they return."""
    for entrant in filter(None, map(context.tournament.entrant, absent)):
        entrant.withdrawn, entrant.may_return = True, context.account(entrant.person) is not None
    winner = next((person for person in pairing.people if person not in absent), None)
    await results.record_outcome(context, current, pairing, Outcome(winner))


async def match_ended(tx: Transaction, owner: Owner, table: Table) -> None:
    await tx.wait_for_turn()
    context = await TournamentContext.load(tx, owner.id)
    if context is None or (current := context.tournament.current) is None:
        return
    if (
        pairing := next((each for each in current.playing if each.match == table.id), None)
    ) is None:
        return  # an organiser has ruled on it, or called it off
    people = dict(zip(Seat, pairing.people, strict=True))
    erased = [person for person in pairing.people if context.account(person) is None]
    if result := table.match.result:
        points = table.match.score[result.winner.other]
        outcome = Outcome(people[result.winner], points)
        await results.record_outcome(context, current, pairing, outcome)
    elif erased or table.abort_reason is AbortReason.NOT_READY:
        late = [people[seat] for seat in Seat if not table.match.ready[seat]]
        await _forfeit(context, current, pairing, erased or late)
    elif context.tournament.cup:  # which has nobody to rule on it
        players = await tx.load_all(Player, table.player_ids)
        gone = [p for p, each in zip(pairing.people, players, strict=True) if not each.can_be_told]
        await _forfeit(context, current, pairing, gone or pairing.people)
    else:
        pairing.disputed = True
        context.save()
        await News(context, Topic.NO_RESULT, pairing=pairing).to_organisers()
