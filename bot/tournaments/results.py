"""Recording a pairing's outcome."""

from bot.matches import actions
from bot.matches.referee import Referee
from bot.matches.table import AbortReason
from bot.tournaments import ending
from bot.tournaments.context import TournamentContext
from bot.tournaments.news import News, Topic
from bot.tournaments.record import Outcome, Pairing, Round


async def record_outcome(
    context: TournamentContext, played: Round, pairing: Pairing, outcome: Outcome
) -> None:
    """Set or correct an outcome, end its online match if that is still on, and tell the players."""
    tournament, corrected = context.tournament, pairing.outcome is not None
    pairing.set_outcome(outcome)
    await end_match(context, pairing, outcome)
    last_of_round = not corrected and tournament.between_rounds
    # Someone who was dropped for not coming has the break in which to return.
    withdrawn = (each for each in tournament.entrants if each.withdrawn)
    returning = any(each.may_return and played.pairing_of(each.person) for each in withdrawn)
    await ending.settle(
        context,
        may_finish=not (tournament.rules.online and returning and tournament.rules.swiss),
        corrected=corrected,
    )
    if corrected or not tournament.finished_at:
        news = News(context, Topic.CORRECTED if corrected else Topic.RESULT, played, pairing)
        await news.to_players(pairing.people, skip_actor=True)
    if last_of_round and not tournament.closed:
        await context.begin_wait()
        if not tournament.rules.online:
            await News(context, Topic.ROUND_COMPLETE).to_organisers()


async def end_match(context: TournamentContext, pairing: Pairing, outcome: Outcome) -> None:
    """End a pairing's online match, if that is still on. With no winner, or before its first
    roll, it is called off."""
    referee = await Referee.at(context.tx, pairing.match) if pairing.match else None
    if referee is None or not referee.table.live:
        return
    if referee.table.begun and (winner := outcome.winner and context.account(outcome.winner)):
        await actions.forfeit(context.tx, referee.table.id, winner_id=winner)
    else:
        await referee.close(AbortReason.CANCELLED)
