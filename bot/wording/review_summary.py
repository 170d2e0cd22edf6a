"""A finished review's totals in words: each player's grade, errors and luck."""

from bot.coach.grades import FEWEST_DECISIONS, LIMITS, grade_of
from bot.coach.match_faults import fault_text
from bot.coach.reviewed_match import ReviewedMatch
from bot.coach.reviews import Form, Review
from bot.locales import Translator
from bot.text import lines
from bot.users.names import level_name
from bot.wording.markup import Markup
from engine.verdicts import BLUNDER, Level
from rules import Seat, Variant
from rules.recorded_match import MatchFile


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
    return [
        *(_player_text(tr, markup, match, review, seat) for seat in seats),
        *[left_out] * bool(review.withheld),
        *([notes] if match.file and (notes := _reading_notes(tr, match.file)) else []),
        *([] if match.archive else [_counting_text(tr, match)]),
    ]


def legend_text(tr: Translator, markup: Markup, variant: Variant) -> str:
    """What the summary's figures mean."""
    return tr(
        "The error rate is the thousandths of the stake lost on an average decision: "
        "{scale}. Luck is how many stakes the dice gave or took.",
        scale=markup.text(_scale_text(tr, variant)),
    )


def side_labels(tr: Translator, match: ReviewedMatch) -> dict[Seat | None, str]:
    """The answers to which side of a file was its sender's."""
    sides = [(seat, tr("I am {name}", name=match.names[seat])) for seat in Seat]
    return dict([*sides, (None, tr("Not my match"))])


def _reading_notes(tr: Translator, file: MatchFile) -> str:
    """What of a file was left out or taken for granted."""
    stopped = rule = ""
    if bad := file.stopped:
        stopped = tr.plural(
            "⚠️ Only {n} game is reviewed, because of line {line}. {cause}",
            "⚠️ Only {n} games are reviewed, because of line {line}. {cause}",
            len(file.games),
            line=bad.line,
            cause=fault_text(tr, bad.fault),
        )
    jacoby = file.games[0][0].before.jacoby
    if file.jacoby_assumed and jacoby:
        rule = tr("The file does not say if the Jacoby rule applied. I assumed that it did.")
    elif file.jacoby_assumed:
        rule = tr("The file does not say if the Jacoby rule applied. I assumed that it did not.")
    elif jacoby:
        rule = tr("Judged under the Jacoby rule: a mars counts only once the cube is turned.")
    return lines(stopped, rule, tr("A beaver is judged as a take.") if file.beavers else "")


def _counting_text(tr: Translator, match: ReviewedMatch) -> str:
    if match.claimed:
        return tr("It counts for your error rate and puzzles, and for no rating.")
    return tr("A file counts for no rating. Pick your side to add it to your error rate.")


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
    if not form.with_cube.decisions:
        errors = tr("Error rate {rate}", rate=rate(form))
    return lines(f"{markup.name(match.names[seat])} · {grade}", errors, " · ".join(counts))


def _scale_text(tr: Translator, variant: Variant) -> str:
    grades = [f"{level_name(tr, level)} ≤ {most}" for level, most in LIMITS[variant].items()]
    lowest = f"{level_name(tr, Level.BEGINNER)} > {max(LIMITS[variant].values())}"
    return " · ".join([*grades, lowest])
