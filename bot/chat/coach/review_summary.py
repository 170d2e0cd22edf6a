"""A finished review's first screen: the grades, and the graph of chances."""

from itertools import accumulate

from aiogram.types import InlineKeyboardButton

from bot.chat import menu_button
from bot.chat.coach.error_rates import blunders_row
from bot.chat.history.presses import MatchAction, MatchPress, ReviewPress, TurnPress
from bot.chat.html import HTML
from bot.coach.reviewed_match import ReviewedMatch
from bot.coach.reviews import Review
from bot.locales import Translator
from bot.storage import Transaction
from bot.telegram.screens import Press, Row, Screen, button, option, web_app
from bot.text import paragraphs
from bot.users import Player
from bot.wording.review_summary import legend_text, side_labels, summary_paragraphs
from bot.wording.terms import game_title
from engine.verdicts import BLUNDER
from rendering import ChancesGraph, GraphSide
from rules import Seat


class SummaryPress(Press, prefix="rs"):
    """Leads back to the summary, in the same picture."""

    id: str


class SidePress(Press, prefix="side"):
    """Says which side of a file was the sender's."""

    id: str
    seat: Seat | None = None


def title_of(tr: Translator, match: ReviewedMatch) -> str:
    return tr("🎓 <b>Review</b>") + f" · {game_title(tr, match.variant, match.length)}"


def back_key(tr: Translator, match: ReviewedMatch) -> InlineKeyboardButton:
    card = MatchPress(action=MatchAction.CARD, id=match.id)
    return button(tr("‹ Result"), card) if match.archive else menu_button(tr)


async def summary_screen(
    tx: Transaction, reader: Player, match: ReviewedMatch, review: Review
) -> Screen:
    tr = reader.tr
    legend = HTML.aside(legend_text(tr, HTML, match.variant))
    text = paragraphs(title_of(tr, match), *summary_paragraphs(tr, HTML, match, review), legend)
    worst = [button(tr("The worst moves ›"), ReviewPress(id=match.id, number=0), "primary")]
    every = button(tr("Every move ›"), TurnPress(id=match.id, turn=0))
    blunders = await blunders_row(tx, tr, reader.id) if match.archive or match.claimed else []
    page = tx.links.on_site(f"review/{match.id}")
    return Screen.of(
        text,
        [web_app(tr("👆 Open the board"), page)] if page else [],
        [*worst * bool(review.mistakes), every],
        [] if match.archive else _sides_row(tr, match),
        [back_key(tr, match), *blunders],
    )


def _sides_row(tr: Translator, match: ReviewedMatch) -> Row:
    """Each button keeps its place and its meaning, so a second tap undoes nothing."""
    return [
        option(label, SidePress(id=match.id, seat=seat), bool(seat and seat is match.claimed))
        for seat, label in side_labels(tr, match).items()
    ]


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
