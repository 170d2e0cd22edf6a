"""Text files as Windows, Excel and phones save them."""

import codecs
import unicodedata


def decode(raw: bytes) -> str:
    """UTF-8, UTF-16 or Windows-1251, with every line ending made a line feed."""
    if raw.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        text = raw.decode("utf-16", errors="replace")
    elif raw.count(0) > len(raw) // 20:
        order = "le" if raw[1::2].count(0) > raw[::2].count(0) else "be"
        text = raw.decode(f"utf-16-{order}", errors="replace")
    else:
        try:
            text = raw.decode("utf-8-sig")
        except UnicodeDecodeError:
            text = raw.decode("cp1251", errors="replace")
    text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
    return unicodedata.normalize("NFC", text.rstrip("\x1a\x00").lstrip("\ufeff"))
