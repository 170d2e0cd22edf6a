"""What the correction of a result would change, in words."""

from dataclasses import replace

from bot.locales import Translator
from bot.text import left_to_right, lines
from bot.tournaments.context import TournamentContext
from bot.tournaments.entrant_names import names_text
from bot.tournaments.record import Outcome, Pairing, Round
from rules.tournaments import System, is_over

_PLACES_SHOWN = 8


def correction_effects(
    context: TournamentContext, tr: Translator, played: Round, pairing: Pairing, outcome: Outcome
) -> str:
    """What would change if the pairing had that outcome."""
    tournament = context.tournament
    changed = replace(context, tournament=tournament.model_copy(deep=True))
    copy = changed.tournament.rounds[played.number - 1].pairings[played.table_of(pairing) - 1]
    copy.outcome = outcome
    before, after = context.standings(), changed.standings()
    out = [p for p in after if before[p].active and not after[p].active]
    back = [p for p in after if after[p].active and not before[p].active]
    moves = []
    for person in after:
        old, new = before[person].place, after[person].place
        if old != new:
            name = left_to_right(context.name(tr, person))
            moves.append(tr("{name}: place {new} instead of {old}", name=name, old=old, new=new))
    over = tournament.cut_short or (
        tournament.between_rounds and is_over(changed.tournament.competition())
    )
    later = len(tournament.rounds) > played.number
    return lines(
        tr("Goes out: {names}.", names=names_text(context, tr, out)) if out else "",
        tr("Is back in: {names}.", names=names_text(context, tr, back)) if back else "",
        *moves[:_PLACES_SHOWN],
        tr("…and {n} more.", n=len(moves) - _PLACES_SHOWN) if moves[_PLACES_SHOWN:] else "",
        "" if moves or out or back else tr("No place changes."),
        tr("The pairings of later rounds stay as they are.") if later else "",
        _bracket_warning(context, tr, played, pairing, outcome),
        tr("The tournament is no longer over.") if tournament.finished_at and not over else "",
        tr("This ends the tournament.") if over and not tournament.finished_at else "",
    )


def _bracket_warning(
    context: TournamentContext, tr: Translator, played: Round, pairing: Pairing, outcome: Outcome
) -> str:
    """The warning that a knock-out has gone on with the winner who is being corrected."""
    tournament, old = context.tournament, pairing.outcome and pairing.outcome.winner
    later = len(tournament.rounds) - played.number
    if (
        tournament.rules.system is not System.KNOCKOUT
        or not (later and old)
        or old == outcome.winner
    ):
        return ""
    return lines(
        tr(
            "⚠️ {name} keeps the place in the bracket, since the next round is drawn.",
            name=left_to_right(context.name(tr, old)),
        ),
        tr("If that round has not begun, take it back under More, and it is drawn anew.")
        if later == 1 and not tournament.finished_at
        else "",
    )
