"""The games in their usual order, and finding them in typed words."""

import re

from rules import Variant

GAMES = (Variant.LONG, Variant.SHORT, Variant.SPRINT)
"""The games, in the order in which they are offered."""
_GAME_WORDS = {
    Variant.LONG: r"\bдлин|\blong\b",
    Variant.SHORT: r"\bкоротк|\bshort\b|backgammon",
    Variant.SPRINT: r"\bспринт|\bsprint",
}


def games_named(text: str) -> list[Variant]:
    return [game for game, word in _GAME_WORDS.items() if re.search(word, text, re.IGNORECASE)]
