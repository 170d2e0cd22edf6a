"""The standings as a referee checks them: round by round, with why each tie falls as it does."""

from itertools import pairwise
from typing import NamedTuple

from bot.locales import Translator
from bot.text import left_to_right
from bot.tournaments.context import TournamentContext
from bot.tournaments.entrant_names import names_text, pairing_text
from bot.tournaments.record import Pairing
from bot.wording.tournaments import buchholz_text, no_medals_text, points_text, tie_breaks
from rules.tournaments import Standing, System, annulled, standings


class Cell(NamedTuple):
    """One player's round."""

    result: str
    """`+` or `−` with the opponent's number in the table, or a sign alone."""
    buchholz: str


class TableRow(NamedTuple):
    place: str
    """Such as `3–4`, if it is shared."""
    name: str
    standing: Standing
    tie_break: str
    """Buchholz, or in a round robin the difference in points."""
    cells: list[Cell]
    why: str
    """What puts the player below the one above, who has as many wins."""


def cross_table(context: TournamentContext, tr: Translator) -> list[TableRow]:
    tournament = context.tournament
    table = context.standings() if tournament.started else {}
    numbers = {person: n for n, person in enumerate(table, start=1)}
    last = {each.place: n for n, each in enumerate(table.values(), start=1)}
    seats = [
        {person: pairing for pairing in tournament.listed(played) for person in pairing.people}
        for played in tournament.rounds
    ]
    why = {
        below.player: _why_below(tr, tournament.rules.system, above, below)
        for above, below in pairwise([] if _is_under_older_rules(context) else table.values())
    }
    return [
        TableRow(
            f"{e.place}–{last[e.place]}" if last[e.place] > e.place else str(e.place),
            context.name(tr, person),
            e,
            buchholz_text(e.buchholz) if tournament.rules.swiss else points_text(e.points),
            [
                _cell(tr, context, n, each.get(person), e, numbers)
                for n, each in enumerate(seats, 1)
            ],
            why.get(e.player, ""),
        )
        for person, e in table.items()
    ]


def tie_break_rules(tr: Translator, system: System) -> list[str]:
    rules = [tie_breaks(tr, system)]
    if system.swiss:
        rules.append(
            tr(
                "The small figure is what the round adds to Buchholz. As in FIDE's rules, an "
                "unplayed round adds one's own wins, but at most half the number of rounds; and "
                "each round that an opponent missed after withdrawing is half a win of theirs."
            )
        )
        rules.append(tr("A bye counts as a win, and a missed round as a loss."))
    if system is System.ROUND_ROBIN:
        rules.append(
            tr(
                "A round with no match (·) counts as nothing. Whoever is away forfeits their "
                "matches; if they leave with under half played, none of theirs counts for anyone."
            )
        )
    return [
        *rules,
        tr("Whoever has played no match is placed last. What is still level is shared."),
        tr(
            "In a round, +7 is a win over No. 7, −7 a loss, f a forfeit, ? unfinished, "
            "and + alone a bye."
        ),
    ]


def notes(context: TournamentContext, tr: Translator) -> list[str]:
    """What a reader must know for the places to agree with the results."""
    tournament, said = context.tournament, []
    if not tournament.started:
        return []
    if tournament.finished_at:
        if tournament.cut_short:
            said.append(tr("It was ended early, after round {n}.", n=len(tournament.rounds)))
        said.append(no_medals_text(tr, tournament))
    void = (
        annulled(tournament.competition()) if tournament.rules.system is System.ROUND_ROBIN else ()
    )
    left = [e.person for e in tournament.entrants if e.withdrawn and str(e.person) not in void]
    if names := names_text(context, tr, left, len(left)):
        said.append(tr("Withdrawn: {names}.", names=names))
    if names := names_text(context, tr, sorted(map(int, void)), len(void)):
        said.append(tr("Withdrawn with under half played, so not counted: {names}.", names=names))
    said += [
        tr(
            "Round {n}: {old} was corrected to {new} after the bracket had gone on. The places "
            "stand as played.",
            n=played.number,
            old=left_to_right(pairing_text(context, tr, each, each.as_played)),
            new=left_to_right(pairing_text(context, tr, each, each.outcome)),
        )
        for played in tournament.rounds
        for each in played.pairings
        if each.as_played
    ]
    if _is_under_older_rules(context):
        said.append(tr("The places are as announced, under the tie-breaks of that time."))
    return [*filter(None, said)]


def _is_under_older_rules(context: TournamentContext) -> bool:
    if not (places := context.tournament.places):
        return False
    now = standings(context.tournament.competition())
    return any(places.get(int(each.player)) != each.place for each in now)


def _cell(
    tr: Translator,
    context: TournamentContext,
    number: int,
    pairing: Pairing | None,
    standing: Standing,
    numbers: dict[int, int],
) -> Cell:
    person, part = int(standing.player), standing.buchholz_parts.get(number)
    result = ""
    if pairing and (opponent := pairing.opponent(person)):
        outcome = pairing.as_played or pairing.outcome
        sign = ("+" if outcome.winner == person else "−") if outcome else "?"
        forfeit = tr("f") if outcome and outcome.points is None else ""
        result = f"{sign}{numbers[opponent]}{forfeit}"
    elif pairing:
        result = "·" if context.tournament.rules.system is System.ROUND_ROBIN else "+"
    return Cell(result, "" if part is None else buchholz_text(part))


def _why_below(tr: Translator, system: System, above: Standing, below: Standing) -> str:
    if above.place == below.place or above.wins > below.wins or system is System.KNOCKOUT:
        return ""
    reasons = {
        tr("no match played"): above.played and not below.played,
        tr("out earlier"): system.eliminating and above.out_in != below.out_in,
        tr("more losses"): system.swiss
        and above.losses < below.losses
        and above.buchholz <= below.buchholz,
        tr("Buchholz"): system.swiss and above.buchholz != below.buchholz,
        tr("matches among the tied"): above.wins_among_tied != below.wins_among_tied,
        tr("difference in points"): system is System.ROUND_ROBIN,
    }
    return next((reason for reason, holds in reasons.items() if holds), "")
