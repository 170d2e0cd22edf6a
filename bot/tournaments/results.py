"""Recording a pairing's outcome, and saying what a correction would change."""

from dataclasses import replace

from bot.locales import Translator
from bot.matches import actions
from bot.matches.referee import Referee
from bot.matches.table import AbortReason
from bot.text import lines, plain
from bot.tournaments import news, rounds, wording
from bot.tournaments.context import TournamentContext
from bot.tournaments.record import Outcome, Pairing, Round
from rules.tournaments import System, is_over

_PLACES_SHOWN = 8


async def record_outcome(
    context: TournamentContext, played: Round, pairing: Pairing, outcome: Outcome
) -> None:
    """Set or correct an outcome, end its online match if that is still on, and tell the players."""
    tournament, corrected = context.tournament, pairing.outcome is not None
    pairing.outcome, pairing.changes = outcome, pairing.changes + 1
    pairing.claims, pairing.disputed = {}, False
    await _end_match(context, pairing, outcome)
    last_of_round = not corrected and tournament.between_rounds
    # Someone who was dropped for not coming has the break in which to return.
    returning = any(
        each.may_return and played.pairing_of(each.person)
        for each in tournament.entrants
        if each.withdrawn
    )
    await rounds.settle(
        context, may_finish=not (tournament.rules.online and returning and tournament.rules.swiss)
    )

    def text(tr: Translator) -> str:
        result = wording.pairing_text(context.in_full(), tr, pairing, outcome)
        if corrected:
            return tr(
                "The result of round {n} is corrected: {result}", n=played.number, result=result
            )
        if outcome.points is None:
            return tr("Round {n}, by forfeit: {result}", n=played.number, result=result)
        return tr("Round {n}: {result}", n=played.number, result=result)

    if corrected or not tournament.finished_at:
        silent = not corrected and outcome.points is not None
        await news.tell_players(context, pairing.people, text, silent=silent, skip_actor=True)
    if last_of_round and not tournament.finished_at:
        await context.begin_wait()
        if not tournament.rules.online:
            await news.tell_organisers(context, lambda tr: wording.stage_text(tr, tournament))


async def _end_match(context: TournamentContext, pairing: Pairing, outcome: Outcome) -> None:
    referee = await Referee.at(context.tx, pairing.match) if pairing.match else None
    if referee is None or not referee.table.live:
        return
    if winner := outcome.winner and context.account(outcome.winner):
        await actions.forfeit(context.tx, referee.table.id, winner_id=winner)
    else:
        await referee.close(AbortReason.CANCELLED)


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
    moves = [
        tr(
            "{name}: place {new} instead of {old}",
            name=plain(context.name(tr, p)),
            old=before[p].place,
            new=after[p].place,
        )
        for p in after
        if before[p].place != after[p].place
    ]
    over = tournament.cut_short or (
        tournament.between_rounds and is_over(changed.tournament.competition())
    )
    later = len(tournament.rounds) > played.number
    return lines(
        tr("Goes out: {names}.", names=wording.names_text(context, tr, out)) if out else "",
        tr("Is back in: {names}.", names=wording.names_text(context, tr, back)) if back else "",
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
            name=plain(context.name(tr, old)),
        ),
        tr("If that round has not begun, take it back under More, and it is drawn anew.")
        if later == 1 and not tournament.finished_at
        else "",
    )
