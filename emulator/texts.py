"""Message texts and captions, as they stand once their markup is parsed."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field

from emulator.accounts import Account
from emulator.html import parse_html
from emulator.params import Params
from emulator.wire import BadRequest, Json, utf16_length

MAX_TEXT = 4096
MAX_CAPTION = 1024
MAX_ENTITIES = 100

_TYPED = {
    "bot_command": re.compile(r"(?<![\w/<>])/[A-Za-z0-9_]{1,64}(?:@[A-Za-z0-9_]{3,32})?(?![\w/])"),
    "mention": re.compile(r"(?<!\w)@[A-Za-z0-9_]{3,32}(?!\w)"),
}


@dataclass(frozen=True)
class Text:
    plain: str = ""
    entities: list[Json] = field(default_factory=list)


def read_text(params: Params, accounts: Mapping[int, Account], name: str = "text") -> Text:
    text = _read(params, name, "entities", accounts)
    if not text.plain:
        raise BadRequest("message text is empty")
    if utf16_length(text.plain) > MAX_TEXT:
        raise BadRequest("message is too long")
    return text


def read_caption(params: Params, accounts: Mapping[int, Account]) -> Text:
    caption = _read(params, "caption", "caption_entities", accounts)
    if utf16_length(caption.plain) > MAX_CAPTION:
        raise BadRequest("message caption is too long")
    return caption


def typed(plain: str, mention: Account | None = None) -> Text:
    """What a client makes of typed text. A mention that the text lacks is added at its end."""
    entities = []
    if mention and mention.username:
        if f"@{mention.username}".lower() not in plain.lower():
            plain = f"{plain} @{mention.username}".lstrip()
    elif mention:
        name = mention.full_name if mention.full_name in plain else mention.first_name
        if name not in plain:
            plain = f"{plain} {name}".lstrip()
        entity = _entity("text_mention", plain, plain.rindex(name), name)
        entities.append(entity | {"user": mention.to_json()})
    for kind, pattern in _TYPED.items():
        entities += [_entity(kind, plain, hit.start(), hit[0]) for hit in pattern.finditer(plain)]
    return _trim(plain, entities)


def formatted(html: str) -> Text:
    """What a client makes of text that its user has formatted."""
    plain, entities = parse_html(html)
    return _trim(plain, entities + typed(plain).entities)


def _entity(kind: str, plain: str, start: int, words: str) -> Json:
    return {"type": kind, "offset": utf16_length(plain[:start]), "length": utf16_length(words)}


def _read(params: Params, name: str, entities_name: str, accounts: Mapping[int, Account]) -> Text:
    plain = params.text(name)
    match params.text("parse_mode").lower():
        case "html":
            plain, entities = parse_html(plain)
        case "" | "none":
            entities = [_given(entity, plain) for entity in params.items(entities_name)]
        case _:
            raise BadRequest("unsupported parse_mode")
    return _trim(plain, [kept for entity in entities if (kept := _link_user(entity, accounts))])


def _given(entity: Params, plain: str) -> Json:
    entity.require("type", str)
    offset, length = entity.require("offset", int), entity.require("length", int)
    if offset < 0 or length < 0 or offset + length > utf16_length(plain):
        raise BadRequest(f"entity beginning at UTF-16 offset {offset} ends after the end of text")
    return entity.values


def _link_user(entity: Json, accounts: Mapping[int, Account]) -> Json | None:
    """A link to a user becomes a mention, or mere words if Telegram knows no such user."""
    link = re.fullmatch(r"tg://user\?id=([0-9]{1,19})", str(entity.get("url")))
    if link is None:
        return entity
    if (account := accounts.get(int(link[1]))) is None:
        return None
    extent = {"offset": entity["offset"], "length": entity["length"]}
    return {"type": "text_mention", **extent, "user": account.to_json()}


def _trim(plain: str, entities: list[Json]) -> Text:
    lead = len(plain) - len(plain.lstrip(" \n"))
    plain = plain[lead:].rstrip()
    size = utf16_length(plain)
    kept = []
    for entity in sorted(entities, key=lambda entity: (entity["offset"], -entity["length"])):
        start = max(entity["offset"] - lead, 0)
        end = min(entity["offset"] + entity["length"] - lead, size)
        if start < end:
            kept.append(entity | {"offset": start, "length": end - start})
    return Text(plain, kept[:MAX_ENTITIES])
