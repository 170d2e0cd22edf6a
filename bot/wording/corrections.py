"""What correcting or clearing a result, or an early end, would change, in words."""

from bot.locales import Translator
from bot.text import first_lines, left_to_right, lines
from bot.tournaments import ending, refereeing
from bot.tournaments.context import TournamentContext
from bot.tournaments.entrant_names import names_text, pairing_text
from bot.tournaments.record import Outcome, Pairing, Round
from bot.tournaments.refereeing import Later

_MOST_SHOWN = 8


def later_labels(tr: Translator) -> dict[Later, str]:
    return {
        Later.REOPEN: tr("Reopen the later matches"),
        Later.KEEP: tr("Leave the places as played"),
    }


def correction_effects(
    context: TournamentContext,
    tr: Translator,
    played: Round,
    pairing: Pairing,
    outcome: Outcome,
    later: Later | None = None,
) -> str:
    """What would change if the pairing had that outcome. Empty for its first."""
    tournament = context.tournament
    if pairing.outcome is None:
        return ""
    changed = refereeing.after_correction(context, played, pairing, outcome, later or Later.KEEP)
    if not refereeing.needs_choice(tournament, played, pairing, outcome):
        went_on = len(tournament.rounds) > played.number
        what = lines(
            _moves(context, changed, tr),
            tr("The pairings of later rounds stay as they are.") * went_on,
        )
    elif later is Later.REOPEN:
        what = _reopened(context, changed, tr, played)
    else:
        what = tr("Only the score is corrected. The bracket and the places stay, with a note.")
    over = ending.is_due(changed.tournament)
    return lines(
        what,
        tr("The tournament is no longer over.") if tournament.finished_at and not over else "",
        tr("This ends the tournament.") if over and not tournament.finished_at else "",
    )


def clearing_question(context: TournamentContext, tr: Translator, pairing: Pairing) -> str:
    tournament = context.tournament
    left = [e.person for e in tournament.entrants if e.withdrawn and e.person in pairing.people]
    return lines(
        tr("Clear this result? The match is played again.")
        if tournament.rules.online
        else tr("Clear this result? The table counts as still playing."),
        tr("Is back in: {names}.", names=names_text(context, tr, left)) if left else "",
        tr("The tournament is no longer over.") if tournament.finished_at else "",
    )


def early_end_question(context: TournamentContext, tr: Translator) -> str:
    if context.tournament.arena:
        return tr("No more games will be opened. Those under way are played out and count.")
    first = [person for place, person in ending.podium(context.tournament) if place == 1]
    return lines(
        tr("End the tournament now, with the places as they stand?"),
        tr("First place: {names}.", names=names_text(context, tr, first))
        if first
        else tr("There is no single leader, so there would be no medals."),
    )


def _moves(context: TournamentContext, changed: TournamentContext, tr: Translator) -> str:
    before, after = context.standings(), changed.standings()
    out = [p for p in after if before[p].active and not after[p].active]
    back = [p for p in after if after[p].active and not before[p].active]
    moves = []
    for person in after:
        old, new = before[person].place, after[person].place
        if old != new:
            name = left_to_right(context.name(tr, person))
            moves.append(tr("{name}: place {new} instead of {old}", name=name, old=old, new=new))
    return lines(
        tr("Goes out: {names}.", names=names_text(context, tr, out)) if out else "",
        tr("Is back in: {names}.", names=names_text(context, tr, back)) if back else "",
        first_lines(tr, moves, _MOST_SHOWN),
        "" if moves or out or back else tr("No place changes."),
    )


def _reopened(
    context: TournamentContext, changed: TournamentContext, tr: Translator, played: Round
) -> str:
    """The next round's matches that are called off, and those that take their place."""
    undone = context.tournament.rounds[played.number :]
    old, new = (
        {frozenset(p.people): p for each in rounds[:1] for p in each.pairings if p.second}
        for rounds in (undone, changed.tournament.rounds[played.number :])
    )
    live = " " + tr("(its board is closed at once)")
    gone = [
        pairing_text(context, tr, each, each.outcome) + live * bool(each.match and not each.outcome)
        for people, each in old.items()
        if people not in new
    ]
    fresh = [pairing_text(context, tr, new[k], new[k].outcome) for k in new if k not in old]
    later = (p for each in undone[1:] for p in each.by_table if p.second and p.outcome)
    aside = [pairing_text(context, tr, each, each.outcome) for each in later]
    return lines(
        first_lines(tr, [tr("Annulled: {match}", match=each) for each in gone], _MOST_SHOWN),
        first_lines(tr, [tr("Instead: {match}", match=each) for each in fresh], _MOST_SHOWN),
        tr("Later rounds are drawn again. Two who meet again keep their result.")
        * (len(undone) > 1),
        first_lines(tr, [tr("Set aside: {match}", match=each) for each in aside], _MOST_SHOWN),
    )
