"""A finished review's totals in words: each player's grade, errors and luck."""

from bot.coach.grades import FEWEST_DECISIONS, LIMITS, grade_of
from bot.coach.reviewed_match import ReviewedMatch
from bot.coach.reviews import Form, Review
from bot.locales import Translator
from bot.text import lines
from bot.users.names import level_name
from bot.wording.markup import Markup
from engine.verdicts import BLUNDER, Level
from rules import Seat, Variant


def summary_paragraphs(
    tr: Translator, markup: Markup, match: ReviewedMatch, review: Review
) -> list[str]:
    seats = match.seat, match.seat.other
    left_out = tr.plural(
        "🔒 {n} turn is left out while you are still playing a match with much the same position.",
        "🔒 {n} turns are left out while you are still playing a match with much the same "
        "position.",
        len(review.withheld),
    )
    scale = tr(
        "The error rate is the thousandths of the stake lost on an average decision: "
        "{scale}. Luck is how many stakes the dice gave or took.",
        scale=markup.text(_scale_text(tr, match.variant)),
    )
    return [
        *(_player_text(tr, markup, match, review, seat) for seat in seats),
        *[left_out] * bool(review.withheld),
        lines(
            markup.aside(scale),
            "" if match.archive else tr("A match from a file counts for no rating."),
        ),
    ]


def _player_text(
    tr: Translator, markup: Markup, match: ReviewedMatch, review: Review, seat: Seat
) -> str:
    form, entries = review.forms[seat], match.entries
    costs = [cost for n, cost in review.costs.items() if entries[n].event.seat is seat]
    blunders = sum(cost >= BLUNDER for cost in costs)
    grade = tr("too few moves for a grade")
    if form.decisions >= FEWEST_DECISIONS:
        level = level_name(tr, grade_of(match.variant, form.error_rate))
        grade = tr("grade: {b}{level}{/b}", level=level, **markup.tags)

    def rate(part: Form) -> str:
        return f"{abs(part.error_rate):.0f}" if part.decisions else "—"

    counts = (
        tr.plural("{n} error", "{n} errors", len(costs) - blunders),
        tr.plural("{n} blunder", "{n} blunders", blunders),
        tr("luck {luck}", luck=f"{form.luck:+z.1f}"),
    )
    rates = {"checkers": rate(form.with_checkers), "cube": rate(form.with_cube)}
    errors = tr("Error rate {rate}: checkers {checkers}, cube {cube}", rate=rate(form), **rates)
    return lines(f"{markup.name(match.names[seat])} · {grade}", errors, " · ".join(counts))


def _scale_text(tr: Translator, variant: Variant) -> str:
    grades = [f"{level_name(tr, level)} ≤ {most}" for level, most in LIMITS[variant].items()]
    lowest = f"{level_name(tr, Level.BEGINNER)} > {max(LIMITS[variant].values())}"
    return " · ".join([*grades, lowest])
