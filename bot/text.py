"""Small pieces of message text, which need nothing of Telegram's library."""

import re
from html import escape, unescape

_LETTER = "[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc\U00010800-\U00010fff\U0001e800-\U0001efff]"
_RIGHT_TO_LEFT = re.compile(f"{_LETTER}(?:[ ,.'\u200c\u200d-]{{0,3}}{_LETTER})*")


def paragraphs(*parts: str) -> str:
    return "\n\n".join(part for part in parts if part)


def lines(*parts: str) -> str:
    return "\n".join(part for part in parts if part)


def plain(text: str) -> str:
    """Someone's own words, safe to put into HTML."""
    return left_to_right(escape(text, quote=False))


def left_to_right(text: str) -> str:
    """The text with marks that keep Hebrew or Arabic words from turning what is beside them."""
    return _RIGHT_TO_LEFT.sub("\N{LEFT-TO-RIGHT MARK}\\g<0>\N{LEFT-TO-RIGHT MARK}", text)


def folded(text: str) -> str:
    """The text as it is compared and sorted: in lower case, with ё as е."""
    return text.casefold().replace("ё", "е")


def shortened(text: str, length: int) -> str:
    return text if len(text) <= length else text[: length - 1].rstrip() + "…"


def telegram_length(text: str) -> int:
    """A text's length as Telegram's limits count it, in UTF-16 units."""
    return len(text.encode("utf-16-le")) // 2


def visible_text(html: str) -> str:
    """A message as its reader sees it, without the markup."""
    return unescape(re.sub("<[^<>]+>", "", html))
