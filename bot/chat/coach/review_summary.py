"""A finished review's first screen: the grades, and the graph of chances."""

from itertools import accumulate

from aiogram.types import InlineKeyboardButton

from bot.chat import bold, menu_button, plain
from bot.chat.coach.error_rates import blunders_row
from bot.chat.history.presses import MatchAction, MatchPress, ReviewPress, TurnPress
from bot.coach.grades import FEWEST_DECISIONS, grade_of
from bot.coach.reviewed_match import ReviewedMatch
from bot.coach.reviews import Form, Review
from bot.locales import Translator
from bot.storage import Transaction
from bot.telegram.screens import Press, Screen, button
from bot.text import lines, paragraphs
from bot.users import Player
from bot.users.names import level_name
from bot.wording.terms import variant_name
from bot.wording.verdicts import scale_text
from engine.verdicts import BLUNDER
from rendering import ChancesGraph, GraphSide
from rules import Seat


class SummaryPress(Press, prefix="rs"):
    """Leads back to the summary, in the same picture."""

    id: str


def title_of(tr: Translator, match: ReviewedMatch) -> str:
    game = variant_name(tr, match.variant)
    title = tr.plural("{game} to {n} point", "{game} to {n} points", match.length, game=game)
    return tr("🎓 <b>Review</b>") + f" · {title if match.length else game}"


def back_key(tr: Translator, match: ReviewedMatch) -> InlineKeyboardButton:
    card = MatchPress(action=MatchAction.CARD, id=match.id)
    return button(tr("‹ Result"), card) if match.archive else menu_button(tr)


async def summary_screen(
    tx: Transaction, reader: Player, match: ReviewedMatch, review: Review
) -> Screen:
    tr = reader.tr
    text = paragraphs(
        title_of(tr, match),
        *(_player_text(tr, match, review, seat) for seat in (match.seat, match.seat.other)),
        tr.plural(
            "🔒 {n} turn is left out while you are still playing a match with much the same "
            "position.",
            "🔒 {n} turns are left out while you are still playing a match with much the same "
            "position.",
            len(review.withheld),
        )
        * bool(review.withheld),
        lines(
            tr(
                "<i>The error rate is the thousandths of the stake lost on an average decision: "
                "{scale}. Luck is how many stakes the dice gave or took.</i>",
                scale=plain(scale_text(tr, match.variant)),
            ),
            "" if match.archive else tr("A match from a file counts for no rating."),
        ),
    )
    worst = [button(tr("The worst moves ›"), ReviewPress(id=match.id, number=0), "primary")]
    every = button(tr("Every move ›"), TurnPress(id=match.id, turn=0))
    blunders = await blunders_row(tx, tr, reader.id) if match.archive else []
    return Screen.of(
        text, [*worst * bool(review.mistakes), every], [back_key(tr, match), *blunders]
    )


def graph_of(tr: Translator, match: ReviewedMatch, review: Review) -> ChancesGraph:
    entries = match.entries

    def side(seat: Seat) -> GraphSide:
        blunders = [n for n, cost in review.costs.items() if cost >= BLUNDER]
        own = (
            tuple(n + 1 for n in each if entries[n].event.seat is seat)
            for each in (blunders, review.lucky)
        )
        return GraphSide(match.names[seat], *own)

    chances = (each if match.seat is Seat.WHITE else 1000 - each for each in review.chances)
    return ChancesGraph(
        (500, *chances),
        tuple(accumulate(map(len, match.games[:-1]))),
        side(match.seat),
        side(match.seat.other),
        tr("blunder"),
        tr("lucky roll"),
    )


def _player_text(tr: Translator, match: ReviewedMatch, review: Review, seat: Seat) -> str:
    form, entries = review.forms[seat], match.entries
    costs = [cost for n, cost in review.costs.items() if entries[n].event.seat is seat]
    blunders = sum(cost >= BLUNDER for cost in costs)
    grade = tr("too few moves for a grade")
    if form.decisions >= FEWEST_DECISIONS:
        level = level_name(tr, grade_of(match.variant, form.error_rate))
        grade = tr("grade: <b>{level}</b>", level=level)

    def rate(part: Form) -> str:
        return f"{abs(part.error_rate):.0f}" if part.decisions else "—"

    counts = (
        tr.plural("{n} error", "{n} errors", len(costs) - blunders),
        tr.plural("{n} blunder", "{n} blunders", blunders),
        tr("luck {luck}", luck=f"{form.luck:+z.1f}"),
    )
    rates = {"checkers": rate(form.with_checkers), "cube": rate(form.with_cube)}
    errors = tr("Error rate {rate}: checkers {checkers}, cube {cube}", rate=rate(form), **rates)
    return lines(f"{bold(match.names[seat])} · {grade}", errors, " · ".join(counts))
