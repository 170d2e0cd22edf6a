"""Drawing, publishing and taking back a round, and ending the tournament after the last."""

from random import Random

from bot.club import events
from bot.history.player_stats import PlayerStats
from bot.locales import Translator
from bot.matches.referee import Referee
from bot.matches.table import AbortReason, Table
from bot.tournaments import news, summaries
from bot.tournaments.context import TournamentContext
from bot.tournaments.record import Outcome, Pairing, Round, Tournament
from bot.users.players import Player
from rules.rating import Rating
from rules.tournaments import System, is_over, next_round


def starters(tournament: Tournament) -> list[int]:
    """Who would be in the first draw. Over the board, with nobody checked in, that is everyone."""
    present = [each.person for each in tournament.entrants if each.checked_in]
    return (
        present if present or tournament.rules.online else [e.person for e in tournament.entrants]
    )


async def draw(context: TournamentContext) -> Round:
    """Pair the next round as the tournament's preview."""
    tournament = context.tournament
    if not tournament.started:
        tournament.players = await _numbered(context, starters(tournament))
    pairs = next_round(tournament.competition())
    tournament.last_round_id += 1
    table, entrants = context.standings(), tournament.entrants
    withdrawn = {each.person for each in entrants if each.withdrawn}
    tournament.preview = Round(
        id=tournament.last_round_id,
        number=len(tournament.rounds) + 1,
        pairings=[Pairing(first=int(a), second=int(b) if b else None) for a, b in pairs],
        excused=[p for p, each in table.items() if not each.active and p not in withdrawn],
    )
    context.save()
    return tournament.preview


def swap(context: TournamentContext, preview: Round, one: int, other: int) -> None:
    """Exchange two players' seats. The round gets a new id, since it is no longer what was seen."""
    exchanged = {one: other, other: one}
    for pairing in preview.pairings:
        pairing.first = exchanged.get(pairing.first, pairing.first)
        pairing.second = pairing.second and exchanged.get(pairing.second, pairing.second)
    preview.id = context.tournament.last_round_id = context.tournament.last_round_id + 1
    context.save()


async def publish(context: TournamentContext, preview: Round) -> None:
    """Begin the round. Online, the tournament's timer then opens its matches."""
    tournament, first = context.tournament, not context.tournament.started
    for pairing in preview.pairings:
        pairing.outcome = Outcome(pairing.first) if pairing.second is None else None
    tournament.rounds.append(preview)
    tournament.preview, tournament.paused = None, False
    await context.begin_wait()
    if first:
        await _start(context)
    seated = [
        p
        for each in preview.pairings
        for p in each.people
        if each.outcome or not tournament.rules.online
    ]
    await news.tell_players(context, seated)
    await news.announce_round(context, preview)
    await settle(context)


async def has_begun(context: TournamentContext, published: Round) -> bool:
    """Whether any of a round's matches has a score, a report or, online, a first roll."""
    matches = [each for each in published.pairings if each.second]
    tables = await context.tx.load_all(Table, [each.match for each in matches if each.match])
    scored = any(each.outcome and each.outcome.points is not None for each in matches)
    return scored or any(each.claims for each in matches) or any(t.begun for t in tables)


async def take_back(context: TournamentContext, published: Round) -> None:
    """Undo the last round, which must not have begun. An online tournament is paused."""
    tournament = context.tournament
    await close_unbegun_matches(context, published)
    tournament.rounds.pop()
    tournament.preview, tournament.paused = None, tournament.rules.online
    if not tournament.started:
        await _undo_start(context)

    def text(tr: Translator) -> str:
        return tr(
            "The pairings of round {n} are withdrawn. New ones will follow.", n=published.number
        )

    await news.tell_players(context, [p for each in published.pairings for p in each.people], text)
    await news.tell_chats(context, text)
    context.save()


async def close_unbegun_matches(context: TournamentContext, published: Round) -> None:
    """Call off the online matches that still wait for Ready. That is nobody's forfeit."""
    for pairing in published.playing:
        referee = await Referee.at(context.tx, pairing.match) if pairing.match else None
        if referee and referee.table.live and not referee.table.begun:
            pairing.match = None
            await referee.close(AbortReason.CANCELLED)


async def settle(context: TournamentContext, *, may_finish: bool = True) -> None:
    """Save after any change to results or entrants, and end or reopen the tournament to suit."""
    tournament = context.tournament
    tournament.preview = None
    ended = tournament.started and tournament.between_rounds
    if ended and (tournament.cut_short or is_over(tournament.competition())):
        if may_finish or tournament.finished_at:
            await _finish(context)
    elif tournament.finished_at:
        tournament.finished_at, tournament.podium = None, []
        tournament.paused = tournament.rules.online
        await news.tell_chats(context, lambda tr: tr("After a correction the tournament goes on."))
    context.save()


async def _finish(context: TournamentContext) -> None:
    tournament, corrected = context.tournament, context.tournament.finished_at is not None
    podium = [
        (each.place, person)
        for person, each in context.standings().items()
        if each.place <= 3 and (each.played or each.wins)
    ]
    if corrected and podium == tournament.podium:
        return
    tournament.finished_at = tournament.finished_at or context.tx.now
    tournament.podium, tournament.paused, tournament.applicants = podium, False, []
    await news.announce_end(context, corrected=corrected)


async def _start(context: TournamentContext) -> None:
    tournament = context.tournament
    tournament.started_at = context.tx.now
    tournament.chats = [*dict.fromkeys([*tournament.chats, *await news.club_chats(context)])]
    if event := await context.event():
        event.started = True
        events.save(context.tx, event)
    absent = [each.person for each in tournament.entrants if each.person not in tournament.players]
    await news.tell_players(context, absent)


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
