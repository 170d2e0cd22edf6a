"""Text files as Windows, Excel and phones save them."""

import re
import unicodedata

from charset_normalizer import from_bytes

_UNICODE = ["utf_8", "utf_16", "utf_16_le", "utf_16_be"]
_UTF8_WORD_OR_SIGN = re.compile(rb"(?:[\xd0\xd1][\x80-\xbf]){2}|\xf0\x9f|\xe2[\x80\x82\x84\x9c]")
"""Two Russian letters, an emoji, or a sign such as — or ₽. Windows-1251 accepts any bytes, and the
library would choose it for some UTF-8 files that have these."""


class UnreadableText(ValueError):
    def __init__(self) -> None:
        super().__init__("it is damaged or in an unknown encoding; save it as UTF-8")


def decode(raw: bytes) -> str:
    """The text of a file in UTF-8, UTF-16 or Windows-1251, with line feeds for line endings."""
    encodings = _UNICODE if _UTF8_WORD_OR_SIGN.search(raw) else [*_UNICODE, "cp1251"]
    if (best := from_bytes(raw, cp_isolation=encodings).best()) is None:
        raise UnreadableText
    text = re.sub("\r{1,2}\n|\r", "\n", str(best))
    return unicodedata.normalize("NFC", text.rstrip("\x1a\x00").lstrip("\ufeff"))
