"""An organiser's say on a result: entering it, correcting it, or clearing it."""

from enum import StrEnum

from bot.tournaments import ending, results, rounds
from bot.tournaments.context import TournamentContext
from bot.tournaments.entrant_names import pairing_text
from bot.tournaments.lookup import require_not_cancelled
from bot.tournaments.news import News, Topic
from bot.tournaments.record import Outcome, Pairing, Round, Tournament
from bot.users import Caller
from rules.tournaments import System


class Later(StrEnum):
    """What becomes of a knock-out's later matches when a winner is corrected."""

    REOPEN = "reopen"
    KEEP = "keep"


def needs_choice(tournament: Tournament, played: Round, pairing: Pairing, outcome: Outcome) -> bool:
    """Whether a knock-out has gone on with another winner than that."""
    went_on = tournament.rules.system is System.KNOCKOUT and played.number < len(tournament.rounds)
    before = pairing.as_played or pairing.outcome
    return went_on and before is not None and before.winner != outcome.winner


def require_unchanged(
    caller: Caller,
    context: TournamentContext,
    pairing: Pairing,
    changes: int,
    outcome: Outcome | None,
) -> None:
    """Refuse a request made from a screen that showed an earlier result, unless it asks for what
    already stands."""
    if changes == pairing.changes or outcome == pairing.outcome:
        return
    if pairing.outcome is None:
        raise caller.tr.refusal("That table has changed meanwhile. Open it again.")
    raise caller.tr.refusal(
        "Another result has been entered meanwhile: {result}. Open the table again to correct it.",
        result=pairing_text(context, caller.tr, pairing, pairing.outcome),
    )


async def enter_result(
    caller: Caller,
    context: TournamentContext,
    played: Round,
    pairing: Pairing,
    outcome: Outcome,
    later: Later | None = None,
) -> None:
    """Enter a result, rule on a match, or correct a result."""
    caller.require_organiser()
    require_not_cancelled(caller, context)
    tournament = context.tournament
    choosing = needs_choice(tournament, played, pairing, outcome)
    if not pairing.allows(outcome, tournament.rules.length):
        raise caller.stale_button()
    if choosing and later is Later.REOPEN:
        await _reopen(caller, context, played, pairing, outcome)
    elif outcome != pairing.outcome:
        if choosing and later is None:
            raise caller.tr.refusal("That table has changed meanwhile. Open it again.")
        pairing.as_played = (pairing.as_played or pairing.outcome) if choosing else None
        _undo_no_show(context, pairing, outcome)
        await results.record_outcome(context, played, pairing, outcome)


def after_correction(
    context: TournamentContext, played: Round, pairing: Pairing, outcome: Outcome, later: Later
) -> TournamentContext:
    """A copy of the tournament as a correction would leave it."""
    trial = context.trial()
    copy = trial.tournament.rounds[played.number - 1].pairings[played.pairings.index(pairing)]
    choosing = needs_choice(context.tournament, played, pairing, outcome)
    copy.as_played = (copy.as_played or copy.outcome) if choosing and later is Later.KEEP else None
    _undo_no_show(trial, copy, outcome)
    copy.outcome = outcome
    if choosing and later is Later.REOPEN:
        _draw_again(trial.tournament, played.number)
    return trial


def _undo_no_show(context: TournamentContext, pairing: Pairing, outcome: Outcome) -> None:
    """Someone who left with a forfeit is back in, if that match is now given to them."""
    old, winner = pairing.outcome, context.tournament.entrant(outcome.winner or 0)
    if not (old and winner) or old.points is not None or old.winner == outcome.winner:
        return
    seats = [each.pairing_of(winner.person) for each in context.tournament.rounds]
    was_last = [*filter(None, seats)][-1] is pairing
    if was_last and not pairing.as_played and context.roster.people[winner.person].name:
        winner.withdrawn = False


def can_clear(context: TournamentContext, played: Round, pairing: Pairing) -> bool:
    """Only a result of the latest round can be cleared, since later pairings rest on the others."""
    named = all(context.roster.people[person].name for person in pairing.people)
    return played is context.tournament.current and pairing.outcome is not None and named


async def clear_result(
    caller: Caller, context: TournamentContext, played: Round, pairing: Pairing
) -> None:
    """Make a table play on. Either player who has withdrawn is back in."""
    caller.require_organiser()
    require_not_cancelled(caller, context)
    if pairing.outcome is None:
        return
    if not can_clear(context, played, pairing):
        raise caller.tr.refusal("That result can be corrected, but no longer cleared.")
    pairing.set_outcome(None)
    pairing.match, pairing.told_busy = None, False
    for entrant in filter(None, map(context.tournament.entrant, pairing.people)):
        entrant.withdrawn = False
    await context.begin_wait()
    await ending.settle(context)
    await News(context, Topic.CLEARED, played, pairing).to_players(pairing.people, skip_actor=True)


def _draw_again(tournament: Tournament, number: int) -> Round | None:
    """Undo the rounds after that one, and draw the next anew if it has anyone to pair."""
    undone = tournament.rounds[number:]
    beyond = (each for each in tournament.reopened if each.number > undone[-1].number)
    tournament.rounds, tournament.reopened = tournament.rounds[:number], [*undone, *beyond]
    tournament.cut_short = False
    for pairing in (p for each in (tournament.rounds[-1], *undone) for p in each.pairings):
        pairing.as_played = None
    if not (pairings := rounds.next_pairings(tournament)):
        tournament.reopened = []
        return None
    # With its id the round keeps the buttons of its other tables, and a new pair outdates its own.
    for pairing in pairings:
        pairing.changes = 1 + max(each.changes for each in undone[0].pairings)
    rounds.seat(tournament, drawn := undone[0].model_copy(update={"pairings": pairings}))
    return drawn


async def _reopen(
    caller: Caller, context: TournamentContext, played: Round, pairing: Pairing, outcome: Outcome
) -> None:
    tournament = context.tournament
    undone = tournament.rounds[played.number :]
    live = [each for each in undone[-1].playing if each.match]
    if live and len(undone) > 1:
        raise caller.tr.refusal("Wait until the online matches under way have ended.")
    pairing.as_played = None
    _undo_no_show(context, pairing, outcome)
    pairing.set_outcome(outcome)
    drawn = _draw_again(tournament, played.number)
    going_on = {each.match for each in drawn.pairings} if drawn else set()
    for each in live:
        if each.match not in going_on:
            await results.end_match(context, each, Outcome(None))
    await context.begin_wait()
    await ending.settle(context, corrected=True)
    news = News(context, Topic.MATCHES_REOPENED, played, pairing)
    await news.to_players([*pairing.people, *(p for each in undone for p in each.people)])
    await news.to_groups()
    if drawn and drawn.playing:
        await News(context, Topic.ROUND, drawn).to_groups()
