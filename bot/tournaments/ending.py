"""Ending a tournament after its last result, and saying so again when a correction changes it."""

from bot.club import events
from bot.tournaments.context import TournamentContext
from bot.tournaments.news import News, Topic
from bot.tournaments.record import Tournament
from rules.tournaments import is_last_round, is_over, standings


def is_due(tournament: Tournament) -> bool:
    """Whether nothing is left to play."""
    if arena := tournament.arena:
        return arena.time_is_up and not arena.playing
    ended = tournament.started and tournament.between_rounds
    return ended and (tournament.cut_short or is_over(tournament.competition()))


def podium(tournament: Tournament) -> list[tuple[int, int]]:
    """The places and people that win medals if it ends now.

    Gold is shared only after all rounds have been played. Before that, with no one leader, there
    are no medals.
    """
    if tournament.arena:
        return [(e.place, int(e.player)) for e in tournament.standings() if e.place <= 3 and e.wins]
    competition = tournament.competition()
    if tournament.cup and not any(r.played for each in competition.rounds for r in each):
        return []
    table = standings(competition)
    best = [(e.place, int(e.player)) for e in table if e.place <= 3 and (e.played or e.wins)]
    played_out = is_last_round(competition) and not competition.system.eliminating
    return best if played_out or sum(each.place == 1 for each in table) < 2 else []


async def settle(
    context: TournamentContext, *, may_finish: bool = True, corrected: bool = False
) -> None:
    """Save after any change to results or entrants, and end or reopen the tournament to suit."""
    tournament = context.tournament
    tournament.preview = None
    if not is_due(tournament):
        if tournament.finished_at and not tournament.not_held:
            tournament.finished_at, tournament.podium, tournament.places = None, [], {}
            tournament.paused = tournament.rules.online
            await News(context, Topic.REOPENED).to_everyone()
    elif tournament.finished_at:
        if corrected:
            await _announce_correction(context)
    elif tournament.arena and not (tournament.has_result or tournament.cancelled):
        await close_unheld(context)
    elif may_finish and not tournament.cancelled:
        tournament.finished_at, tournament.paused = context.tx.now, False
        tournament.applicants, tournament.questions = [], []
        _set_places(tournament)
        await News(context, Topic.OVER).to_everyone()
    await context.follow_event()
    context.save()


async def close_unheld(context: TournamentContext) -> None:
    """Close a tournament that too few came to. Only those who are waiting for it are told.

    It is left as if it had not started, so that a new date opens it again. An arena that was
    started ahead of its date keeps that date.
    """
    tournament, now = context.tournament, context.tx.now
    here = [each.person for each in tournament.entrants if each.checked_in]
    waiting = tournament.waiting if tournament.arena else here
    tournament.arena, tournament.started_at, tournament.players = None, None, []
    tournament.close_check_in()
    for entrant in tournament.entrants:
        entrant.withdrawn = False
    if event := await context.event():
        event.started = False
        events.save(context.tx, event)
    if tournament.cup or now >= tournament.details.start:
        tournament.finished_at, tournament.not_held = now, True
    await context.follow_event()
    context.save()
    await News(context, Topic.NOT_HELD).to_players(waiting)


def _set_places(tournament: Tournament) -> None:
    tournament.places = {int(e.player): e.place for e in tournament.standings()}
    tournament.podium = podium(tournament)


async def _announce_correction(context: TournamentContext) -> None:
    tournament = context.tournament
    best, places = tournament.podium, tournament.places
    _set_places(tournament)
    if sorted(best) != sorted(tournament.podium):
        await News(context, Topic.PODIUM_CORRECTED).to_everyone()
        return
    news = News(context, Topic.TABLE_CORRECTED)
    await news.to_groups()
    await News(context.in_full(), news.topic).to_organisers(skip_actor=False)
    await news.to_players(p for p, place in tournament.places.items() if place != places.get(p))
