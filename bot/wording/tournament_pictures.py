"""A tournament's standings, bracket and podium, as values for `rendering` to draw."""

from dataclasses import replace
from math import ceil

from bot.locales import Translator
from bot.tournaments.context import TournamentContext
from bot.wording.tournaments import buchholz_text, points_text
from rendering import Bracket, BracketLine, Podium, Ranking, RankingRow
from rendering.lettering import printable
from rules.tournaments import Result, System, bracket

ROWS_A_PAGE = 16

_COLUMNS = 3
_MATCHES_A_PAGE = 8


def ranking(context: TournamentContext, tr: Translator, page: int, reader: int | None) -> Ranking:
    whole = whole_ranking(context, tr, reader)
    return replace(whole, rows=whole.rows[page * ROWS_A_PAGE :][:ROWS_A_PAGE])


def whole_ranking(context: TournamentContext, tr: Translator, reader: int | None = None) -> Ranking:
    tournament, system = context.tournament, context.tournament.rules.system
    third = {System.KNOCKOUT: (), System.ROUND_ROBIN: ("±",)}.get(system, (tr("Buch."),))
    headings, rows = (tr("W"), tr("L"), *((tr("Pts"),) if system is System.ARENA else third)), []
    for person, each in context.standings().items():
        tie_break = (
            {System.ROUND_ROBIN: points_text(each.points), System.ARENA: str(each.points)}
        ).get(system, buchholz_text(each.buchholz))
        figures = (str(each.wins), str(each.losses), tie_break)[: len(headings)]
        faint = not (each.active or tournament.finished_at)
        rows.append(
            RankingRow(each.place, _name(context, tr, person), figures, faint, person == reader)
        )
    return Ranking(tournament.details.title, headings, tuple(rows))


def bracket_pages(context: TournamentContext) -> list[tuple[int, int]]:
    """Each page's first round and first match, counted from 0. The last page holds the final."""
    size = len(bracket(context.tournament.competition())[0])
    last = max(size.bit_length() - _COLUMNS, 0)
    firsts = [*range(0, last, _COLUMNS), last]
    pages = {first: ceil((size >> first) / _MATCHES_A_PAGE) for first in firsts}
    return [(first, n * _MATCHES_A_PAGE) for first in pages for n in range(pages[first])]


def bracket_page(context: TournamentContext, tr: Translator, first_round: int, top: int) -> Bracket:
    whole, shown = whole_bracket(context, tr), slice(first_round, first_round + _COLUMNS)
    columns = (
        column[2 * (top >> step) :][: 2 * (_MATCHES_A_PAGE >> step)]
        for step, column in enumerate(whole.columns[shown])
    )
    return Bracket(whole.title, whole.rounds[shown], tuple(columns))


def whole_bracket(context: TournamentContext, tr: Translator) -> Bracket:
    played = bracket(context.tournament.competition())
    size, columns, titles = len(played[0]), [], []
    for number in range(size.bit_length()):
        matches = range(size >> number)
        columns.append(
            tuple(line for n in matches for line in _lines(context, tr, played, number, n))
        )
        titles.append(tr("Final") if len(matches) == 1 else f"1/{len(matches)}")
    return Bracket(context.tournament.details.title, tuple(titles), tuple(columns))


def third_place(context: TournamentContext, tr: Translator) -> list[BracketLine]:
    """The two lines of a knock-out's match for third place, if it has been drawn."""
    competition = context.tournament.competition()
    beside = [each for each in competition.rounds[-1] if each not in bracket(competition)[-1]]
    return _match_lines(context, tr, beside[0]) if beside else []


def podium(context: TournamentContext, tr: Translator) -> Podium:
    best = context.tournament.podium
    names = tuple(
        tuple(_name(context, tr, p) for at, p in best if at == place) for place in (1, 2, 3)
    )
    return Podium(context.tournament.details.title, names)


def _lines(
    context: TournamentContext,
    tr: Translator,
    played: list[list[Result | None]],
    number: int,
    n: int,
) -> list[BracketLine]:
    """The two lines of one match. One that is not drawn yet shows who has reached it."""
    if number >= len(played):
        earlier = played[-1][2 * n : 2 * n + 2] if number == len(played) else [None, None]
        winners = (result.winner if result else None for result in earlier)
        return [BracketLine(_name(context, tr, int(each)) if each else "") for each in winners]
    if (result := played[number][n]) is None:
        return [BracketLine("—")] * 2
    return _match_lines(context, tr, result)


def _match_lines(context: TournamentContext, tr: Translator, result: Result) -> list[BracketLine]:
    lines = []
    for player, points in zip(result.pair, result.score, strict=True):
        won = player is not None and player == result.winner
        score = str(points) if result.played else ("+" if won else "−") * result.forfeit
        name = _name(context, tr, int(player)) if player else "—"
        lines.append(BracketLine(name, score, won=won, lost=result.finished and not won))
    return lines


def _name(context: TournamentContext, tr: Translator, person: int) -> str:
    """The font may have none of a name's letters."""
    return printable(context.name(tr, person)) or tr("Player {n}", n=person)
