"""Drawing, publishing and taking back a round."""

from itertools import count
from random import Random

from bot.club import events
from bot.history.player_stats import PlayerStats
from bot.locales import Translator
from bot.matches.referee import Referee
from bot.matches.table import AbortReason, Table
from bot.tournaments import summaries
from bot.tournaments.context import TournamentContext
from bot.tournaments.ending import settle
from bot.tournaments.formats import MOST_IN_ROUND_ROBIN
from bot.tournaments.news import News, Topic, add_club_chats
from bot.tournaments.record import Outcome, Pairing, Round, Tournament
from bot.users import Player
from rules.rating import Rating
from rules.tournaments import System, next_round


def starters(tournament: Tournament) -> list[int]:
    """Who would be in the first draw. Over the board, with nobody checked in, that is everyone."""
    present = [each.person for each in tournament.entrants if each.checked_in]
    everyone = [each.person for each in tournament.entrants]
    return present if present or tournament.rules.online else everyone


async def draw(context: TournamentContext) -> Round:
    """Pair the next round as the tournament's preview."""
    tournament = context.tournament
    if not tournament.started:
        tournament.players = await _numbered(context, starters(tournament))
    tournament.last_round_id += 1
    table, entrants = context.standings(), tournament.entrants
    withdrawn = {each.person for each in entrants if each.withdrawn}
    tournament.preview = Round(
        id=tournament.last_round_id,
        number=len(tournament.rounds) + 1,
        pairings=next_pairings(tournament),
        excused=[p for p, each in table.items() if not each.active and p not in withdrawn],
    )
    context.save()
    return tournament.preview


def next_pairings(tournament: Tournament) -> list[Pairing]:
    tables = count(1)
    return [
        Pairing(first=int(a), second=int(b) if b else None, table=next(tables) if b else 0)
        for a, b in next_round(tournament.competition())
    ]


def seat(tournament: Tournament, drawn: Round) -> None:
    """Add a round, with its byes decided and any matches that it had before it was reopened."""
    before = (each for each in tournament.reopened if each.number == drawn.number)
    kept = {frozenset(p.people): p for each in before for p in each.annulled + each.pairings}
    left = {each.person for each in tournament.entrants if each.withdrawn}
    for n, pairing in enumerate(drawn.pairings):
        present = [person for person in pairing.people if person not in left]
        if pairing.second is None:
            pairing.outcome = Outcome(pairing.first)
        elif earlier := kept.pop(frozenset(pairing.people), None):
            drawn.pairings[n] = earlier.model_copy(update={"table": pairing.table})
        if drawn.pairings[n].outcome is None and len(present) < 2:
            drawn.pairings[n].set_outcome(Outcome(present[0] if present else None))
    drawn.annulled = [p for p in kept.values() if p.outcome and p.outcome.points is not None]
    tournament.reopened = [each for each in tournament.reopened if each.number > drawn.number]
    tournament.rounds.append(drawn)


async def publish(context: TournamentContext, preview: Round) -> None:
    """Begin the round. Online, the tournament's timer then opens its matches."""
    tournament, first = context.tournament, not context.tournament.started
    seat(tournament, preview)
    tournament.preview, tournament.paused = None, False
    await context.begin_wait()
    if first:
        await mark_started(context)
    await settle(context)
    if tournament.finished_at:  # the round had no match left to play
        return
    tables = (each for each in preview.pairings if each.outcome or not tournament.rules.online)
    seated = [person for each in tables for person in each.people]
    await News(context).to_players(seated)
    await News(context, Topic.ROUND, preview).to_groups()


async def has_begun(context: TournamentContext, published: Round) -> bool:
    """Whether any of a round's matches has a score, a report or, online, a first roll."""
    matches = [each for each in published.pairings if each.second]
    tables = await context.tx.load_all(Table, [each.match for each in matches if each.match])
    scored = any(each.outcome and each.outcome.points is not None for each in matches)
    return scored or any(each.reported for each in matches) or any(t.begun for t in tables)


async def take_back(context: TournamentContext, published: Round) -> None:
    """Undo the last round, which must not have begun. An online tournament is paused."""
    tournament = context.tournament
    await close_unbegun_matches(context, published)
    tournament.rounds.pop()
    tournament.preview, tournament.paused = None, tournament.rules.online
    for pairing in tournament.current.pairings if tournament.current else ():
        pairing.as_played = None
    if not tournament.started:
        await _undo_start(context)
    await settle(context)
    if not tournament.finished_at:  # as it is if nobody is left to pair
        news = News(context, Topic.ROUND_TAKEN_BACK, published)
        await news.to_players(published.people)
        await news.to_groups()


async def close_unbegun_matches(context: TournamentContext, published: Round) -> None:
    """Call off the online matches that still wait for Ready. That is nobody's forfeit."""
    for pairing in published.playing:
        referee = await Referee.at(context.tx, pairing.match) if pairing.match else None
        if referee and referee.table.live and not referee.table.begun:
            pairing.match = None
            await referee.close(AbortReason.CANCELLED)


async def mark_started(context: TournamentContext) -> None:
    tournament = context.tournament
    tournament.started_at = context.tx.now
    await add_club_chats(context)
    if event := await context.event():
        event.started = True
        events.save(context.tx, event)
    absent = [each.person for each in tournament.entrants if each.person not in tournament.players]
    await News(context).to_players(absent)


async def _undo_start(context: TournamentContext) -> None:
    tournament = context.tournament
    tournament.started_at, tournament.players = None, []
    tournament.entrants = [each for each in tournament.entrants if not each.withdrawn]
    if event := await context.event():
        event.started = False
        event.entrants = [a for each in tournament.entrants if (a := context.account(each.person))]
        event.waiting = [account for account in event.waiting if account not in event.entrants]
        events.save(context.tx, event)
    await context.follow_event()


async def _numbered(context: TournamentContext, people: list[int]) -> list[int]:
    """The players in a random order or, for a seeded knock-out, by rating."""
    luck, rules = Random(context.tournament.seed), context.tournament.rules
    shuffled = sorted(sorted(people), key=lambda _: luck.random())
    if not (rules.seeded and rules.system is System.KNOCKOUT):
        return shuffled
    identity = context.roster.identities()
    if rules.online:
        ratings = {identity[person]: await _online_rating(context, person) for person in people}
    else:
        past = await summaries.read_all(context.tx)
        ratings = {**await summaries.board_ratings(past, rules.game, identity)}
    return sorted(shuffled, key=lambda person: -ratings.get(identity[person], Rating()).value)


async def _online_rating(context: TournamentContext, person: int) -> Rating:
    player = await context.tx.load(Player, context.account(person) or 0)
    stats = await context.tx.load(PlayerStats, player.handle) if player and player.handle else None
    tally = stats.tallies.get(context.tournament.rules.game) if stats else None
    return tally.rating if tally else Rating()


def why_no_start(context: TournamentContext, tr: Translator) -> str:
    tournament = context.tournament
    here = len(starters(tournament))
    if tournament.cancelled:
        return tr("❌ This tournament is cancelled.")
    if here < 2 and not tournament.rules.arena:
        return tr("Fewer than two players are here, so there is nobody to pair.")
    if tournament.rules.system is System.ROUND_ROBIN and here > MOST_IN_ROUND_ROBIN:
        return tr("This tournament holds at most {n} players.", n=MOST_IN_ROUND_ROBIN)
    return ""
