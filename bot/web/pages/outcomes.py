"""A pairing's possible outcomes, by their values in a form."""

from bot.tournaments.context import TournamentContext
from bot.tournaments.record import Outcome, Pairing


def code_of(outcome: Outcome) -> str:
    """The winner and the loser's points, such as `12:3`. A forfeit has no points."""
    return f"{outcome.winner or 0}:{'' if outcome.points is None else outcome.points}"


def scores(context: TournamentContext, pairing: Pairing) -> dict[str, Outcome]:
    points = range(context.tournament.rules.length)
    outcomes = (Outcome(won, lost) for won in pairing.people for lost in points)
    return {code_of(each): each for each in outcomes}


def rulings(pairing: Pairing) -> dict[str, Outcome]:
    """The forfeits."""
    return {code_of(each): each for each in map(Outcome, (*pairing.people, None))}


def scores_and_rulings(context: TournamentContext, pairing: Pairing) -> dict[str, Outcome]:
    return scores(context, pairing) | rulings(pairing)
