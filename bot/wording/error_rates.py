"""A player's latest error rates in words."""

from bot.coach.grades import grade_of
from bot.coach.own_errors import ErrorRates
from bot.coach.reviews import Form
from bot.games import GAMES
from bot.locales import Translator
from bot.users.names import level_name
from bot.wording.terms import variant_label

_RECENT = 10
"""How many of the latest reviewed matches make up the present error rate."""


def error_rate_lines(tr: Translator, rates: ErrorRates) -> list[str]:
    """The trend and the grade of each game that has a graded match."""
    rows = []
    for game in GAMES:
        if forms := rates.of(game)[-_RECENT:]:
            total = Form(decisions=sum(f.decisions for f in forms), lost=sum(f.lost for f in forms))
            trend = " → ".join(f"{each.error_rate:.0f}" for each in forms[-4:])
            grade = level_name(tr, grade_of(game, total.error_rate))
            rows.append(f"{variant_label(tr, game)}: {trend} · {grade}")
    return rows
