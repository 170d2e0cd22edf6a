"""The game's terms and figures as players read them."""

import math
from datetime import timedelta

from bot.chat.vocabulary import span_text
from bot.locales import Translator
from rules import Terms


def conditions_text(tr: Translator, terms: Terms, rated: bool) -> str:
    control = terms.control
    if control.timed:
        clock = tr(
            "⏱ {bank} each for the match; the first {delay} s of every turn are free.",
            bank=minutes_text(control.bank),
            delay=control.delay.seconds,
        )
    else:
        clock = tr("⏱ {time} for every turn.", time=span_text(tr, control.delay))
    cubeless = "" if terms.cube or terms.length == 1 else tr("No doubling cube.")
    return " ".join(filter(None, (clock, cubeless, "" if rated else tr("Unrated."))))


def minutes_text(span: timedelta) -> str:
    minutes, seconds = divmod(math.ceil(span.total_seconds()), 60)
    return f"{minutes}:{seconds:02}"
