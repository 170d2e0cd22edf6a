"""The game's terms and figures as players read them."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import timedelta

from bot.locales import Translator
from bot.vocabulary import span_text, variant_name
from rules import Hindrance, Roll, Step, Terms, Variant, WinKind, format_play
from rules.notation import Spelling
from rules.position import BAR, HEAD, OFF


@dataclass(frozen=True)
class _AcrossTheBoard(Spelling):
    """Writes the opponent's play in the numbers that the reader's board shows."""

    variant: Variant = Variant.SHORT

    def point(self, point: int) -> str:
        on_board = point not in (BAR, OFF)
        return super().point(self.variant.rules.opposite(point) if on_board else point)


def play_text(tr: Translator, steps: Sequence[Step], across: Variant | None = None) -> str:
    words = ("→", tr("bar"), tr("off"))
    return format_play(steps, _AcrossTheBoard(*words, across) if across else Spelling(*words))


def roll_text(roll: Roll) -> str:
    return f"{max(roll)}-{min(roll)}"


def hindrance_text(tr: Translator, hindrance: Hindrance, steps: Sequence[Step]) -> str:
    """`steps` are those of a legal play that takes the most checkers from the head."""
    two_left = sum(step.source == HEAD for step in steps) > 1
    return {
        Hindrance.HEAD: (
            tr("Even on this first roll only two checkers may leave the head.")
            if two_left
            else tr("One checker a turn may leave the head.")
        ),
        Hindrance.BLOCK: tr("No six points in a row until an enemy checker is past them."),
        Hindrance.LARGER_DIE: tr("Only one die can be played, so it must be the larger."),
        Hindrance.WHOLE_ROLL: tr("A move that would waste a die is not allowed."),
    }[hindrance]


def kind_name(tr: Translator, kind: WinKind) -> str:
    return {WinKind.SINGLE: tr("single"), WinKind.MARS: tr("mars"), WinKind.KOKS: tr("koks")}[kind]


def points_text(tr: Translator, points: int) -> str:
    return tr.plural("{n} point", "{n} points", points)


def match_title(tr: Translator, terms: Terms) -> str:
    game = variant_name(tr, terms.variant)
    return tr.plural("{game} to {n} point", "{game} to {n} points", terms.length, game=game)


def conditions_text(tr: Translator, terms: Terms) -> str:
    control = terms.control
    if control.timed:
        clock = tr(
            "⏱ {bank} each for the match; the first {delay} s of every turn are free.",
            bank=minutes_text(control.bank),
            delay=control.delay.seconds,
        )
    else:
        clock = tr("⏱ {time} for every turn.", time=span_text(tr, control.delay))
    return clock if terms.cube or terms.length == 1 else f"{clock} " + tr("No doubling cube.")


def minutes_text(span: timedelta) -> str:
    minutes, seconds = divmod(math.ceil(span.total_seconds()), 60)
    return f"{minutes}:{seconds:02}"
