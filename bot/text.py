"""Small pieces of plain text."""

import re

from bot.locales import Translator

_LETTER = "[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc\U00010800-\U00010fff\U0001e800-\U0001efff]"
_RIGHT_TO_LEFT = re.compile(f"\u200e?({_LETTER}(?:[ ,.'\u200c\u200d-]{{0,3}}{_LETTER})*)\u200e?")


def paragraphs(*parts: str) -> str:
    return "\n\n".join(part for part in parts if part)


def lines(*parts: str) -> str:
    return "\n".join(part for part in parts if part)


def first_lines(tr: Translator, texts: list[str], most: int) -> str:
    """So many of the texts, and then how many more there are."""
    more = tr("…and {n} more.", n=len(texts) - most) if texts[most:] else ""
    return lines(*texts[:most], more)


def left_to_right(text: str) -> str:
    """The text with marks that keep Hebrew or Arabic words from turning what is beside them."""
    return _RIGHT_TO_LEFT.sub("\N{LEFT-TO-RIGHT MARK}\\g<1>\N{LEFT-TO-RIGHT MARK}", text)


def folded(text: str) -> str:
    """The text as it is compared and sorted: in lower case, with ё as е."""
    return text.casefold().replace("ё", "е")


def shortened(text: str, length: int) -> str:
    return text if len(text) <= length else text[: length - 1].rstrip() + "…"


def too_long_text(tr: Translator, limit: int) -> str:
    return tr.plural(
        "That is too long: at most {n} character.",
        "That is too long: at most {n} characters.",
        limit,
    )


def apology(tr: Translator) -> str:
    return tr("Something went wrong on our side. Please try again.")


def utf16_length(text: str) -> int:
    """A text's length as Telegram and browsers count it."""
    return len(text.encode("utf-16-le")) // 2
