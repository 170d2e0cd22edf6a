"""Running an arena: its start, the pairing of whoever is free, each game's end, and its own."""

from datetime import datetime, timedelta

from bot.matches import seating
from bot.matches.referee import Referee
from bot.matches.table import ARENA, AbortReason, Owner, Table
from bot.storage import Transaction, outages
from bot.tournaments import ending, online_matches, rounds
from bot.tournaments.context import TournamentContext
from bot.tournaments.news import News, Topic
from bot.tournaments.record import Arena, ArenaGame, ArenaWin, Entrant
from bot.users import Player
from rules import Ending, Seat, WinKind
from rules.tournaments.arena import MARS_POINTS, FreePlayer, pairs

REST = timedelta(seconds=3)
"""Time to see a result before the next board comes."""
WAIT_FOR_ANOTHER = timedelta(seconds=20)
"""How long two who have just met wait for a game to end, before they are paired again."""
AFTER_CALLING_OFF = timedelta(minutes=1)
"""How long someone who pauses at a table goes unpaired, or they could pick their opponents."""

_LOOK_AGAIN = timedelta(seconds=20)
_SOON = timedelta(seconds=3)
_AT_ONCE = 8


async def start(context: TournamentContext) -> None:
    """Begin with those who have checked in. A slightly late start leaves its end as announced."""
    tournament, now = context.tournament, context.tx.now
    length, planned = tournament.rules.duration, tournament.details.start
    on_time = planned <= now < planned + length / 2
    tournament.arena = Arena(ends_at=(planned if on_time else now) + length)
    tournament.players, tournament.paused = rounds.starters(tournament), False
    tournament.arena.free_since = dict.fromkeys(tournament.players, now - REST)
    await rounds.mark_started(context)
    await ending.settle(context)
    odd_one = tournament.players[-1:] * (len(tournament.players) % 2)
    await News(context, Topic.NEXT_GAME).to_players(odd_one)


def seat(context: TournamentContext, entrant: Entrant) -> None:
    """Have an entrant paired from now on, whether they are new or back from a pause."""
    tournament = context.tournament
    if tournament.arena and (entrant.withdrawn or entrant.person not in tournament.players):
        tournament.players = [*dict.fromkeys([*tournament.players, entrant.person])]
        free_since, at_once = tournament.arena.free_since, context.tx.now - REST
        free_since[entrant.person] = max(free_since.get(entrant.person, at_once), at_once)
        entrant.withdrawn = False
        context.save()


async def advance(context: TournamentContext, arena: Arena) -> datetime | None:
    """Do what is due, and say when to look again."""
    tournament, now = context.tournament, context.tx.now
    await _drop_stalled_games(context, arena)
    if now >= arena.ends_at:
        await end(context, arena)
    if ending.is_due(tournament) and tournament.under_way:  # its last game ended while cancelled
        await ending.settle(context)
    if arena.time_is_up:
        return None if tournament.finished_at else now + _LOOK_AGAIN
    if arena.resumes_at and now < arena.resumes_at:
        return arena.resumes_at
    if arena.resumes_at:
        await _resume_on_new_date(context, arena)
    due = None if tournament.paused else await _pair(context, arena)
    return min(due or now + _LOOK_AGAIN, arena.ends_at)


async def end(context: TournamentContext, arena: Arena) -> None:
    """Open no more games. The last one to end brings the podium."""
    if not arena.time_is_up:
        arena.time_is_up, waiting = True, context.tournament.waiting
        await ending.settle(context)
        if context.tournament.under_way:
            await News(context, Topic.NEXT_GAME).to_players(waiting)


async def _resume_on_new_date(context: TournamentContext, arena: Arena) -> None:
    """Everyone keeps their points, and says again that they are here."""
    tournament, arena.resumes_at = context.tournament, None
    tournament.paused = False
    _pause(context, tournament.waiting)
    context.save()
    back = (each.person for each in tournament.entrants if each.may_return)
    await News(context, Topic.RESUMED).to_players(back)


def _pause(context: TournamentContext, people: list[int]) -> None:
    for entrant in filter(None, map(context.tournament.entrant, people)):
        entrant.may_return |= not entrant.withdrawn
        entrant.withdrawn = True


async def _pair(context: TournamentContext, arena: Arena) -> datetime | None:
    """Open games for those who are free, and say when more could be."""
    tx, waiting = context.tx, sorted(context.tournament.waiting, key=arena.free_since.__getitem__)
    if len(waiting) < 2:
        return None
    await tx.read_ahead(*(seating.Seating.key(context.account(each) or 0) for each in waiting))
    free = [
        person
        for person in waiting
        if not await seating.limit_reached(tx, context.account(person) or 0, timed=True)
    ]
    for person in free:
        if arena.free_since[person] > tx.now + AFTER_CALLING_OFF:  # the clock has been set back
            arena.free_since[person] = tx.now - WAIT_FOR_ANOTHER
    free = [each for each in free if arena.free_since[each] <= tx.now]
    table, last = context.standings(), arena.last_opponents()
    rested = [each for each in free if arena.free_since[each] + REST <= tx.now]
    drawn = pairs([FreePlayer(str(p), table[p].place, str(last.get(p))) for p in rested])
    games = [(int(first), int(second or 0)) for first, second in drawn]
    if not games and len(rested) == len(free) == 2:
        if arena.playing and (due := arena.free_since[free[1]] + WAIT_FOR_ANOTHER) > tx.now:
            return min(due, tx.now + _SOON) if len(waiting) > 2 else due
        games = [(free[0], free[1])]
    for first, second in games[:_AT_ONCE]:
        players = [await tx.load_or_new(Player, context.account(p) or 0) for p in (first, second)]
        opened = await online_matches.open_table(
            context, players, Owner(ARENA, context.tournament.id)
        )
        arena.playing.append(ArenaGame(first, second, opened.id, tx.now))
    if games:
        context.save()
        return tx.now - _SOON
    resting = (arena.free_since[each] + REST for each in free if each not in rested)
    return min(resting, default=tx.now + _SOON)


async def _drop_stalled_games(context: TournamentContext, arena: Arena) -> None:
    """End the games that would hold up a player or the podium.

    While Telegram is away, a table waits for Ready with no limit. An adjourned game waits for days.
    """
    tx, wait = context.tx, timedelta(minutes=context.tournament.rules.ready_minutes)
    if not (arena.time_is_up or await outages.is_under_way(tx)):
        return
    late = [each.match for each in arena.playing if tx.now - each.opened_at > 2 * wait]
    for table in await tx.peek_all(Table, late):
        if not table.begun or (table.adjournment and arena.time_is_up):
            referee = await Referee.at(tx, table.id)
            if referee and referee.table.live and referee.table.begun == table.begun:
                await referee.close(AbortReason.ABANDONED if table.begun else AbortReason.NOT_READY)


async def call_off_unbegun(context: TournamentContext, games: list[ArenaGame]) -> None:
    for game in [*games]:
        referee = await Referee.at(context.tx, game.match)
        if referee and referee.table.live and not referee.table.begun:
            await referee.close(AbortReason.CANCELLED)


async def game_ended(tx: Transaction, owner: Owner, table: Table) -> None:
    """Count a game, and pause whoever seems to have gone."""
    await tx.wait_for_turn()
    context = await TournamentContext.load(tx, owner.id)
    if not (context and (arena := context.tournament.arena)):
        return
    if (game := next((each for each in arena.playing if each.match == table.id), None)) is None:
        return
    arena.playing.remove(game)
    people = dict(zip(Seat, game.people, strict=True))
    arena.free_since |= dict.fromkeys(game.people, tx.now)
    if result := table.match.result:
        winner, loser = people[result.winner], people[result.winner.other]
        arena.wins.append(ArenaWin(winner, loser, _points(table, result.winner.other), table.id))
    gone = [people[each] for each in await _gone(context, table)]
    _pause(context, gone)
    away = [e for e in map(context.tournament.entrant, game.people) if e and e.withdrawn]
    if table.abort_reason is AbortReason.CANCELLED:
        arena.free_since |= {each.person: tx.now + AFTER_CALLING_OFF for each in away}
    await ending.settle(context)
    if context.tournament.under_way:
        missed = gone * (table.abort_reason is AbortReason.NOT_READY)
        cause = Topic.NO_CONNECTION if await outages.is_under_way(tx) else Topic.NOT_READY
        await News(context, cause).to_players(missed)
        told = missed + [each.person for each in away if not each.may_return]
        await News(context, Topic.NEXT_GAME).to_players(p for p in game.people if p not in told)


def _points(table: Table, loser: Seat) -> int:
    """A game that is given up or lost on time counts as the worst that it could still have been,
    or nobody would ever play a mars out. Before both have moved, it is no mars."""
    game = table.match.game
    if game.result:
        kind = game.result.kind
    else:
        kind = game.worst_loss(loser) if table.both_moved else WinKind.SINGLE
    return 1 if kind is WinKind.SINGLE else MARS_POINTS


async def _gone(context: TournamentContext, table: Table) -> list[Seat]:
    if result := table.match.result:
        return [result.winner.other] * (result.ending is Ending.TIME)
    if table.cancelled_by:
        return [table.cancelled_by]
    if table.abort_reason is AbortReason.NOT_READY:
        return [each for each in Seat if not table.match.ready[each]]
    # One who is out of the arena already is why it was called off. Otherwise a board could not be
    # sent, and would not be the next time.
    tournament, entrants = context.tournament, map(context.entrant_of, table.player_ids)
    explained = tournament.cancelled or any(not each or each.withdrawn for each in entrants)
    return [] if explained else [*Seat]
