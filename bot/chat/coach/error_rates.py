"""A player's error rates: their chart, and their part of /me."""

from bot.chat import Page, Visit
from bot.chat.history import standings
from bot.chat.pictures import show_picture
from bot.coach.own_errors import Blunders, ErrorRates
from bot.games import GAMES
from bot.locales import Translator
from bot.storage import Transaction
from bot.telegram.screens import Row, Screen
from bot.text import lines
from bot.wording.error_rates import error_rate_lines
from bot.wording.terms import variant_label
from rendering import Chart, Line


async def blunders_row(tx: Transaction, tr: Translator, player_id: int) -> Row:
    """The button to a player's unsolved blunders, if there are any."""
    count = len((await tx.load_or_new(Blunders, player_id)).unsolved)
    return [Page.BLUNDERS.button(tr("🧩 My blunders: {n}", n=count))] if count else []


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
    screen = Screen.of(text, [Page.ME.button(tr("‹ Back"))])
    show_picture(visit, Chart(curves, tr("error rate, match by match")), screen)


async def section(visit: Visit) -> standings.Section | None:
    tr, rates = visit.tr, await visit.tx.load_or_new(ErrorRates, visit.player.id)
    keys = [*await blunders_row(visit.tx, tr, visit.player.id)]
    if any(len(rates.of(game)) > 1 for game in GAMES):
        keys.insert(0, Page.ERROR_RATES.button(tr("📉 Error chart")))
    text = _rates_text(tr, rates)
    return standings.Section(text, keys) if text or keys else None


def _rates_text(tr: Translator, rates: ErrorRates) -> str:
    rows = error_rate_lines(tr, rates)
    return lines(f"<b>{tr('Error rate, latest reviews')}</b>", *rows) if rows else ""
