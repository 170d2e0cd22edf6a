"""Text files as Windows, Excel and phones save them."""

import re
import unicodedata

import chardet

_ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1251"]


def decode(raw: bytes) -> str:
    """The text of a file in UTF-8, UTF-16 or Windows-1251, with line feeds for line endings."""
    found = chardet.detect(raw, include_encodings=_ENCODINGS, no_match_encoding="cp1251")
    text = re.sub("\r{1,2}\n|\r", "\n", raw.decode(found["encoding"] or "utf-8", "replace"))
    return unicodedata.normalize("NFC", text.rstrip("\x1a\x00").lstrip("\ufeff"))
