"""Telegram's dialect of HTML, turned into plain text and entities."""

import re
from dataclasses import dataclass

from emulator.wire import BadRequest, Json, present, utf16_length

_TYPES = {
    "a": "text_link",
    "b": "bold",
    "blockquote": "blockquote",
    "code": "code",
    "del": "strikethrough",
    "em": "italic",
    "i": "italic",
    "ins": "underline",
    "pre": "pre",
    "s": "strikethrough",
    "span": "spoiler",
    "strike": "strikethrough",
    "strong": "bold",
    "tg-emoji": "custom_emoji",
    "tg-spoiler": "spoiler",
    "tg-time": "date_time",
    "u": "underline",
}
_NAMED = {"lt": "<", "gt": ">", "amp": "&", "quot": '"'}
_REFERENCE = re.compile(
    r"&(?:(lt|gt|amp|quot)(?![a-zA-Z])|#([0-9]{1,7})(?![0-9])|#x([0-9a-fA-F]{1,6}));?"
)
_TEXT = re.compile(r"[^<]+")
_START = re.compile(r"<([^\s>]*)\s*")
_ATTRIBUTE = re.compile(r"""([^\s=>]+)\s*(?:=\s*(?:"([^"]*)"|'([^']*)'|([\w.-]*)(?=[\s>])))?\s*""")
_END = re.compile(r"</([^\s>]*)\s*>")
_TIME_FORMAT = re.compile(r"r|w?[dD]?[tT]?")


def parse_html(source: str) -> tuple[str, list[Json]]:
    return _Parser(source).run()


def _unescape(text: str) -> str:
    def character(reference: re.Match[str]) -> str:
        name, decimal, hexadecimal = reference.groups()
        if name:
            return _NAMED[name]
        code = int(decimal) if decimal else int(hexadecimal, 16)
        if 0xD800 <= code <= 0xDFFF:
            raise _unparsable("Text contains invalid Unicode characters after decoding HTML")
        return chr(code) if 0 < code < 0x10FFFF else reference[0]

    return _REFERENCE.sub(character, text)


def _unparsable(reason: str) -> BadRequest:
    return BadRequest(f"can't parse entities: {reason}")


@dataclass(frozen=True)
class _Tag:
    name: str
    attributes: dict[str, str]
    offset: int


class _Parser:
    def __init__(self, source: str) -> None:
        self._source = source
        self._at = 0
        self._text = ""
        self._open: list[_Tag] = []
        self._entities: list[Json] = []

    def run(self) -> tuple[str, list[Json]]:
        while self._at < len(self._source):
            if text := _TEXT.match(self._source, self._at):
                self._text += _unescape(text[0])
                self._at = text.end()
            elif self._source.startswith("</", self._at):
                self._end_tag()
            else:
                self._start_tag()
        if self._open:
            name = self._open[-1].name
            raise _unparsable(f'Can\'t find end tag corresponding to start tag "{name}"')
        # Reversed, so that of two entities with one extent the outer comes first.
        return self._text, self._entities[::-1]

    def _error(self, reason: str, detail: str = "") -> BadRequest:
        offset = len(self._source[: self._at].encode())
        return _unparsable(f"{reason} at byte offset {offset}{detail}")

    def _start_tag(self) -> None:
        start = _START.match(self._source, self._at)
        if start is None or start.end(1) == len(self._source):
            raise self._error("Unclosed start tag")
        name, at = start[1].lower(), start.end()
        if name not in _TYPES:
            raise self._error(f'Unsupported start tag "{name}"')
        attributes = {}
        while attribute := _ATTRIBUTE.match(self._source, at):
            key, *values = attribute.groups("")
            attributes[key.lower()] = _unescape("".join(values))
            at = attribute.end()
        if at == len(self._source):
            raise self._error(f'Unclosed start tag "{name}"')
        if self._source[at] != ">":
            raise self._error("Unexpected end of name token")
        if name == "span" and attributes.get("class") != "tg-spoiler":
            raise self._error('Tag "span" must have class "tg-spoiler"')
        self._open.append(_Tag(name, attributes, utf16_length(self._text)))
        self._at = at + 1

    def _end_tag(self) -> None:
        if not self._open:
            raise self._error("Unexpected end tag")
        end = _END.match(self._source, self._at)
        if end is None:
            raise self._error("Unclosed end tag")
        tag, name = self._open.pop(), end[1].lower()
        if name and name != tag.name:
            raise self._error("Unmatched end tag", f', expected "</{tag.name}>", found "</{name}>"')
        self._at = end.end()
        length = utf16_length(self._text) - tag.offset
        if length:
            self._add(tag, {"type": _TYPES[tag.name], "offset": tag.offset, "length": length})

    def _add(self, tag: _Tag, entity: Json) -> None:
        attributes = tag.attributes
        match tag.name:
            case "a":
                entity["url"] = attributes.get("href", "")
                # Telegram keeps the words of a link that leads nowhere, without complaint.
                if not re.match(r"(https?|tg)://\S|[\w-]+\.\w", entity["url"]):
                    return
            case "blockquote" if "expandable" in attributes:
                entity["type"] = "expandable_blockquote"
            case "code" if self._open and self._open[-1].name == "pre":
                if attributes.get("class", "").startswith("language-"):
                    self._open[-1].attributes["language"] = attributes["class"].partition("-")[2]
                return
            case "pre":
                entity |= present(language=attributes.get("language"))
            case "tg-emoji":
                entity["custom_emoji_id"] = attributes.get("emoji-id", "")
                if not entity["custom_emoji_id"].isdecimal():
                    raise _unparsable("Invalid custom emoji identifier specified")
            case "tg-time":
                unix, shape = attributes.get("unix", ""), attributes.get("format", "")
                if not re.fullmatch(r"[0-9]{1,10}", unix) or not _TIME_FORMAT.fullmatch(shape):
                    raise _unparsable("Invalid date format used")
                entity |= present(unix_time=int(unix), date_time_format=shape or None)
        self._entities.append(entity)
