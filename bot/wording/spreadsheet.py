"""A tournament's whole table and all its results, as a file for Excel."""

from bot.club.exports import as_text, csv_file
from bot.locales import Translator
from bot.tournaments.context import TournamentContext
from bot.users import quiet_hours
from rules.tournaments import System


async def results_file_name(context: TournamentContext) -> str:
    """The id tells apart two tournaments of one day."""
    tournament, zone = context.tournament, await quiet_hours.home_zone(context.tx)
    day = (tournament.started_at or tournament.details.start).astimezone(zone)
    return f"results-{day:%Y-%m-%d}-{tournament.id}.csv"


def results_file(context: TournamentContext, tr: Translator) -> bytes:
    if context.tournament.rules.arena:
        return csv_file(_arena(context, tr))
    return csv_file([*_table(context, tr), [], *_results(context, tr)])


def _arena(context: TournamentContext, tr: Translator) -> list[list[object]]:
    def name(person: int) -> str:
        return as_text(context.name(tr, person))

    table, arena = context.standings().items(), context.tournament.arena
    rows: list[list[object]] = [[tr("Place"), tr("Name"), tr("Points"), tr("Wins"), tr("Losses")]]
    rows += [[e.place, name(person), e.points, e.wins, e.losses] for person, e in table]
    rows += [[], [tr("Winner"), tr("Opponent"), tr("Points")]]
    return rows + [[name(e.winner), name(e.loser), e.points] for e in (arena.wins if arena else ())]


def _table(context: TournamentContext, tr: Translator) -> list[list[object]]:
    heads = [tr("Place"), tr("Name"), tr("Wins"), tr("Losses"), tr("Buchholz")]
    rows: list[list[object]] = [[*heads, tr("Difference in points"), tr("Out in round")]]
    for person, each in context.standings().items():
        name = as_text(context.name(tr, person))
        buchholz = f"{each.buchholz:g}".replace(".", ",")  # or Excel takes 8.5 for a date
        figures = each.wins, each.losses, buchholz, each.points, each.out_in or ""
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

    rules = context.tournament.rules
    alone = tr("no match") if rules.system is System.ROUND_ROBIN else tr("bye")
    for played in context.tournament.rounds:
        for pairing in context.tournament.listed(played):
            result = pairing.result(rules.length, pairing.outcome)
            first, second = map(name, result.pair)
            note = alone if pairing.second is None else tr("forfeit") * result.forfeit
            score = result.score if result.played else ("", "")
            winner = "" if note == tr("no match") else name(result.winner)
            rows.append([played.number, pairing.table or "", first, *score, second, winner, note])
    return rows
