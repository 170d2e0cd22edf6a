"""What becomes of an online tournament that cannot go on: a pause, a quiet close, or an end."""

from bot.tournaments import ending, rounds
from bot.tournaments.context import TournamentContext
from bot.tournaments.news import News, Topic


async def pause_at_once(context: TournamentContext, cause: Topic) -> None:
    if current := context.tournament.current:
        await rounds.close_unbegun_matches(context, current)
    await pause(context, cause)


async def pause(context: TournamentContext, cause: Topic) -> None:
    """Pause until an organiser resumes it. A cup has none, and a weekly evening needs none."""
    tournament, event = context.tournament, await context.event()
    due = context.tx.now >= tournament.details.start
    weekly = due and event and event.series and tournament.repeats_from
    too_few = len(rounds.starters(tournament)) < 2
    if not tournament.started and too_few and (weekly or tournament.cup):
        await ending.close_unheld(context)
        return
    if tournament.cup:
        await call_off_cup(context)
        return
    tournament.paused = True
    context.save()
    await News(context, cause).to_organisers()
    await News(context, cause).to_players(waiting_players(context))


async def call_off_cup(context: TournamentContext) -> None:
    context.tournament.cancelled = True
    context.save()
    await News(context, Topic.CALLED_OFF).to_players(waiting_players(context), skip_actor=True)


def waiting_players(context: TournamentContext) -> list[int]:
    """Those who are waiting for the next round."""
    if context.tournament.arena:
        return context.tournament.waiting
    if context.tournament.started:
        return [person for person, each in context.standings().items() if each.active]
    return [each.person for each in context.tournament.entrants if each.checked_in or each.called]
