"""A tournament's whole table and all its results, as a file for Excel."""

from bot.club.exports import as_text, csv_file
from bot.locales import Translator
from bot.tournaments.context import TournamentContext


def results_file(context: TournamentContext, tr: Translator) -> bytes:
    return csv_file([*_table(context, tr), [], *_results(context, tr)])


def _table(context: TournamentContext, tr: Translator) -> list[list[object]]:
    heads = [tr("Place"), tr("Name"), tr("Wins"), tr("Losses"), tr("Buchholz")]
    rows: list[list[object]] = [[*heads, tr("Difference in points"), tr("Out in round")]]
    for person, each in context.standings().items():
        name = as_text(context.name(tr, person))
        figures = each.wins, each.losses, each.buchholz, each.points, each.out_in or ""
        rows.append([each.place, name, *figures])
    return rows


def _results(context: TournamentContext, tr: Translator) -> list[list[object]]:
    """Each score has a column of its own, since Excel would take 5:3 for a time."""
    player, points = tr("Player"), tr("Points")
    rows: list[list[object]] = [
        [tr("Round"), tr("Table"), player, points, points, player, tr("Winner"), tr("Note")]
    ]

    def name(person: str | None) -> str:
        return as_text(context.name(tr, int(person))) if person else ""

    for number, results in enumerate(context.tournament.competition().rounds, start=1):
        for table, result in enumerate(results, start=1):
            first, second = result.pair
            note = tr("bye") if second is None else tr("forfeit") * result.forfeit
            score = result.score if result.played else ("", "")
            rows.append(
                [number, table, name(first), *score, name(second), name(result.winner), note]
            )
    return rows
