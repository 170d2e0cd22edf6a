"""The move keyboard, for a live board, a lesson or a puzzle."""

from collections.abc import Callable
from itertools import groupby

from aiogram.filters.callback_data import CallbackData

from bot.chat.vocabulary import play_text
from bot.locales import Translator
from bot.play.choices import Choice, choices, undone
from bot.telegram.screens import Row, button, fitted
from rules import LegalPlays, Step


def move_rows(
    tr: Translator,
    legal: LegalPlays,
    draft: tuple[Step, ...],
    press: Callable[[Choice], CallbackData],
    *,
    stepwise: bool,
) -> list[Row]:
    def label(choice: Choice) -> str:
        text = play_text(tr, choice.steps[len(draft) :])
        keycap = "\N{VARIATION SELECTOR-16}\N{COMBINING ENCLOSING KEYCAP}"
        return f"{choice.die}{keycap} {text}" if choice.die else text

    groups = groupby(choices(legal, draft, stepwise=stepwise), key=lambda choice: choice.die)
    return [row for _, group in groups for row in fitted(button(label(c), press(c)) for c in group)]


def undo_row(
    tr: Translator,
    legal: LegalPlays,
    draft: tuple[Step, ...],
    press: Callable[[Choice], CallbackData],
    *,
    stepwise: bool,
) -> Row:
    earlier = Choice(undone(legal, draft, stepwise=stepwise), final=False)
    return [button(tr("↩️ Undo"), press(earlier))] if draft else []
