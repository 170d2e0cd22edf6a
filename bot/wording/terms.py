"""The game's terms and figures as players read them."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import timedelta
from functools import lru_cache

from bot.locales import Language, Translator
from rules import Call, Called, Hindrance, Roll, Step, Terms, Variant, WinKind, format_play
from rules.notation import Spelling
from rules.position import BAR, HEAD, OFF


def variant_name(tr: Translator, variant: Variant) -> str:
    return {
        Variant.SPRINT: tr("Sprint"),
        Variant.SHORT: tr("Short nardy"),
        Variant.LONG: tr("Long nardy"),
    }[variant]


def variant_label(tr: Translator, variant: Variant) -> str:
    """A game's name, short enough for three buttons in a row."""
    labels = {Variant.SPRINT: tr("Sprint"), Variant.SHORT: tr("Short"), Variant.LONG: tr("Long")}
    return labels[variant]


def span_text(tr: Translator, span: timedelta) -> str:
    """A duration in words, to the nearest hour or, under an hour and a half, minute."""
    if (minutes := round(span / timedelta(minutes=1))) < 90 and minutes != 60:
        return tr("{n} min", n=max(minutes, 1))
    days, hours = divmod(round(minutes / 60), 24)
    parts = (
        tr.plural("{n} day", "{n} days", days) if days else "",
        tr.plural("{n} hour", "{n} hours", hours) if hours else "",
    )
    return " ".join(filter(None, parts))


@dataclass(frozen=True)
class _AcrossTheBoard(Spelling):
    """Writes the opponent's play in the numbers that the reader's board shows."""

    variant: Variant = Variant.SHORT

    def point(self, point: int) -> str:
        on_board = point not in (BAR, OFF)
        return super().point(self.variant.rules.opposite(point) if on_board else point)


def play_text(tr: Translator, steps: Sequence[Step], across: Variant | None = None) -> str:
    return _play_text(tr.language, tuple(steps), across)


@lru_cache(maxsize=4096)
def _play_text(language: Language, steps: tuple[Step, ...], across: Variant | None) -> str:
    tr = Translator(language)
    words = ("→", tr("bar"), tr("off"))
    return format_play(steps, _AcrossTheBoard(*words, across) if across else Spelling(*words))


def roll_text(roll: Roll) -> str:
    return f"{max(roll)}-{min(roll)}"


def hindrance_text(tr: Translator, hindrance: Hindrance, steps: Sequence[Step]) -> str:
    """Explain a rule that forbids a move.

    `steps` are those of a legal play that takes the most checkers from the head.
    """
    two_left = sum(step.source == HEAD for step in steps) > 1
    head = tr("One checker a turn may leave the head.")
    if two_left:
        head = tr("Even on this first roll only two checkers may leave the head.")
    return {
        Hindrance.HEAD: head,
        Hindrance.BLOCK: tr("No six points in a row until an enemy checker is past them."),
        Hindrance.LARGER_DIE: tr("Only one die can be played, so it must be the larger."),
        Hindrance.WHOLE_ROLL: tr("A move that would waste a die is not allowed."),
    }[hindrance]


def kind_name(tr: Translator, kind: WinKind) -> str:
    return {WinKind.SINGLE: tr("single"), WinKind.MARS: tr("mars"), WinKind.KOKS: tr("koks")}[kind]


def points_text(tr: Translator, points: int) -> str:
    return tr.plural("{n} point", "{n} points", points)


def match_title(tr: Translator, terms: Terms) -> str:
    title = game_title(tr, terms.variant, terms.length)
    return tr("{title}, from a position", title=title) if terms.start else title


def game_title(tr: Translator, variant: Variant, length: int) -> str:
    """A game with the length of its match, which is 0 outside any."""
    game = variant_name(tr, variant)
    if length <= 1:
        return tr("{game}, one game", game=game) if length else game
    return tr.plural("{game} to {n} point", "{game} to {n} points", length, game=game)


def call_text(tr: Translator, event: Called, name: str) -> str:
    return {
        Call.DOUBLE: tr("{name} doubles to {stake}.", name=name, stake=event.stake),
        Call.TAKE: tr("{name} takes: the cube is on {stake}.", name=name, stake=event.stake),
        Call.PASS: tr("{name} passes the double.", name=name),
        Call.REFUSE: tr("{name} refuses the resignation.", name=name),
    }[event.call]


def choice_text(tr: Translator, choice: Sequence[Step] | Call) -> str:
    if not isinstance(choice, Call):
        return play_text(tr, choice)
    calls = {
        Call.ROLL: tr("no double"),
        Call.DOUBLE: tr("double"),
        Call.TAKE: tr("take"),
        Call.PASS: tr("pass"),
    }
    return calls[choice]


def conditions_text(tr: Translator, terms: Terms, rated: bool) -> str:
    control = terms.control
    if control.timed:
        clock = tr(
            "⏱ {bank} each; the first {delay} s of every turn are free.",
            bank=minutes_text(control.bank),
            delay=control.delay.seconds,
        )
    else:
        clock = tr("⏱ {time} for every turn.", time=span_text(tr, control.delay))
    cubeless = "" if terms.cube or terms.one_game else tr("No doubling cube.")
    return " ".join(filter(None, (clock, cubeless, "" if rated else tr("Unrated."))))


def minutes_text(span: timedelta) -> str:
    minutes, seconds = divmod(math.ceil(span.total_seconds()), 60)
    return f"{minutes}:{seconds:02}"


def phrases_switch_label(tr: Translator, *, on: bool) -> str:
    return tr("Show opponents' phrases") if on else tr("🔇 Mute phrases")
