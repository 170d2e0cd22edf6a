"""The game's terms and figures as players read them."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import timedelta

from bot.locales import Translator
from rules import Roll, Step, Terms, Variant, WinKind, format_play
from rules.notation import Spelling
from rules.position import BAR, OFF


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


def variant_name(tr: Translator, variant: Variant) -> str:
    return {Variant.SPRINT: tr("Sprint"), Variant.SHORT: tr("Short nardy")}[variant]


def kind_name(tr: Translator, kind: WinKind) -> str:
    return {WinKind.SINGLE: tr("single"), WinKind.MARS: tr("mars"), WinKind.KOKS: tr("koks")}[kind]


def points_text(tr: Translator, points: int) -> str:
    return tr.plural("{n} point", "{n} points", points)


def match_title(tr: Translator, terms: Terms) -> str:
    game = variant_name(tr, terms.variant)
    return tr.plural("{game} to {n} point", "{game} to {n} points", terms.length, game=game)


def clock_text(tr: Translator, terms: Terms) -> str:
    return tr(
        "⏱ {bank} each for the match; the first {delay} s of every turn are free.",
        bank=minutes_text(terms.control.bank),
        delay=terms.control.delay.seconds,
    )


def minutes_text(span: timedelta) -> str:
    minutes, seconds = divmod(math.ceil(span.total_seconds()), 60)
    return f"{minutes}:{seconds:02}"
