"""Small pieces of message text, which need nothing of Telegram's library."""

import re
from html import escape, unescape


def paragraphs(*parts: str) -> str:
    return "\n\n".join(part for part in parts if part)


def lines(*parts: str) -> str:
    return "\n".join(part for part in parts if part)


def plain(text: str) -> str:
    """Someone's own words, safe to put into HTML."""
    return escape(text, quote=False)


def shortened(text: str, length: int) -> str:
    return text if len(text) <= length else text[: length - 1].rstrip() + "…"


def telegram_length(text: str) -> int:
    """A text's length as Telegram's limits count it, in UTF-16 units."""
    return len(text.encode("utf-16-le")) // 2


def visible_text(html: str) -> str:
    """A message as its reader sees it, without the markup."""
    return unescape(re.sub("<[^>]+>", "", html))
