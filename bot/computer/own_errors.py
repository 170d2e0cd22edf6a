"""What reviews leave to each player: their error rates over time, and their blunders as puzzles."""

from pydantic import BaseModel

from bot.chat.navigation import Go, Page
from bot.chat.pictures import show_picture
from bot.chat.visit import Visit
from bot.chat.vocabulary import GAMES, level_name, variant_label
from bot.computer.grades import FEWEST_DECISIONS, grade_of
from bot.computer.reviews import Form, Review, ReviewedTurn, Verdict, turn_id
from bot.history import standings
from bot.history.archives import Archive
from bot.history.player_stats import PlayerStats
from bot.locales import Translator
from bot.storage.records import Record
from bot.storage.store import Transaction
from bot.telegram.screens import Row, Screen, button, keyboard
from bot.text import lines
from engine.verdicts import BLUNDER
from rendering import Chart, Line
from rules import Seat, Variant
from rules.transcript import Entry

_MOST_MATCHES = 200
_MOST_BLUNDERS = 50
_RECENT = 10
"""How many of the latest reviewed matches make up the present error rate."""


class ReviewedResult(BaseModel):
    game: Variant
    at: int
    form: Form


class ErrorRates(Record):
    kind = "errorrates"

    id: int
    matches: dict[str, ReviewedResult] = {}

    def of(self, game: Variant) -> list[Form]:
        """The graded matches of one game, oldest first."""
        results = sorted(self.matches.values(), key=lambda each: each.at)
        return [r.form for r in results if r.game is game and r.form.decisions >= FEWEST_DECISIONS]


class Blunder(BaseModel):
    """A turn that its maker has yet to solve."""

    match: str
    entry: int
    verdict: Verdict


class Blunders(Record):
    kind = "blunders"

    id: int
    unsolved: list[Blunder] = []
    """The next to be asked comes first."""


async def note_review(tx: Transaction, review: Review, entries: list[Entry]) -> None:
    """Enter a finished review for the people who played the match, once."""
    if (archive := await tx.load(Archive, review.id)) is None:
        return
    for seat in Seat:
        if (stats := await tx.load(PlayerStats, archive.handles[seat])) is None:
            continue
        rates = await tx.load_or_new(ErrorRates, stats.player)
        if review.id in rates.matches:
            continue
        result = ReviewedResult(game=archive.game, at=archive.at, form=review.forms[seat])
        rates.matches = dict([*rates.matches.items(), (review.id, result)][-_MOST_MATCHES:])
        tx.save(rates)
        own = [n for n, cost in review.costs.items() if cost >= BLUNDER]
        own = sorted(
            (n for n in own if entries[n].event.seat is seat), key=lambda n: -review.costs[n]
        )
        turns = await tx.load_all(ReviewedTurn, [turn_id(review.id, n) for n in own])
        blunders = await tx.load_or_new(Blunders, stats.player)
        found = (
            Blunder(match=review.id, entry=n, verdict=turn.verdict)
            for n, turn in zip(own, turns, strict=True)
        )
        blunders.unsolved = [*found, *blunders.unsolved][:_MOST_BLUNDERS]
        tx.save(blunders)


async def blunders_row(tx: Transaction, tr: Translator, player_id: int) -> Row:
    """The button to a player's unsolved blunders, if there are any."""
    count = len((await tx.load_or_new(Blunders, player_id)).unsolved)
    return [button(tr("🧩 My blunders: {n}", n=count), Go(page=Page.BLUNDERS))] if count else []


async def show_chart(visit: Visit) -> None:
    tr, rates = visit.tr, await visit.tx.load_or_new(ErrorRates, visit.player.id)
    curves = tuple(
        Line(variant_label(tr, game), tuple(round(each.error_rate) for each in forms))
        for game in GAMES
        if len(forms := rates.of(game)) > 1
    )
    if not curves:
        raise visit.stale_button()
    text = lines(_rates_text(tr, rates), tr("Lower is better. Only reviewed matches count."))
    screen = Screen(text, keyboard([button(tr("‹ Back"), Go(page=Page.ME))]))
    show_picture(visit, Chart(curves, tr("error rate, match by match")), screen)


async def _section(visit: Visit) -> standings.Section | None:
    tr, rates = visit.tr, await visit.tx.load_or_new(ErrorRates, visit.player.id)
    keys = [*await blunders_row(visit.tx, tr, visit.player.id)]
    if any(len(rates.of(game)) > 1 for game in GAMES):
        keys.insert(0, button(tr("📉 Error chart"), Go(page=Page.ERROR_RATES)))
    text = _rates_text(tr, rates)
    return standings.Section(text, keys) if text or keys else None


def _rates_text(tr: Translator, rates: ErrorRates) -> str:
    rows = []
    for game in GAMES:
        if forms := rates.of(game)[-_RECENT:]:
            total = Form(decisions=sum(f.decisions for f in forms), lost=sum(f.lost for f in forms))
            trend = " → ".join(f"{each.error_rate:.0f}" for each in forms[-4:])
            grade = level_name(tr, grade_of(game, total.error_rate))
            rows.append(f"{variant_label(tr, game)}: {trend} · {grade}")
    return lines(tr("<b>Error rate, latest reviews</b>"), *rows) if rows else ""


standings.SECTIONS.append(_section)
