"""The parameters of a call, the same whichever encoding carried them."""

import json
import re
from dataclasses import dataclass, field
from typing import Any, TypeVar

from aiohttp import web

from emulator.wire import BadRequest, Json

T = TypeVar("T")

# Forms carry only strings, so a field's type has to be known from its name.
_STRUCTURED = {
    "allowed_updates",
    "button",
    "caption_entities",
    "commands",
    "entities",
    "link_preview_options",
    "media",
    "menu_button",
    "reply_markup",
    "reply_parameters",
    "results",
    "scope",
}
_INTEGERS = {
    "cache_time",
    "chat_id",
    "limit",
    "message_id",
    "message_thread_id",
    "offset",
    "reply_to_message_id",
    "timeout",
    "user_id",
}
_FLAGS = {
    "allow_sending_without_reply",
    "disable_notification",
    "disable_web_page_preview",
    "drop_pending_updates",
    "is_personal",
    "protect_content",
    "show_alert",
    "show_caption_above_media",
}
_KINDS = {str: "String", int: "Number", bool: "Boolean", list: "Array", dict: "Object"}


@dataclass(frozen=True)
class Upload:
    name: str
    data: bytes = field(repr=False)


@dataclass(frozen=True)
class Params:
    """A call's fields, or those of an object nested in it, with the files that came along."""

    values: Json = field(default_factory=dict)
    uploads: dict[str, Upload] = field(default_factory=dict)

    def get(self, name: str, kind: type[T]) -> T | None:
        value = self.values.get(name)
        if value is None or type(value) is kind:
            return value
        raise BadRequest(f'field "{name}" must be of type {_KINDS[kind]}')

    def require(self, name: str, kind: type[T]) -> T:
        value = self.get(name, kind)
        if value is None:
            raise BadRequest(f'parameter "{name}" is required')
        return value

    def text(self, name: str) -> str:
        return self.get(name, str) or ""

    def flag(self, name: str) -> bool:
        return self.get(name, bool) or False

    def nested(self, name: str) -> "Params":
        return self.item(self.get(name, dict) or {})

    def items(self, name: str) -> list["Params"]:
        return [self.item(value) for value in self.get(name, list) or []]

    def item(self, value: object) -> "Params":
        if not isinstance(value, dict):
            raise BadRequest("expected an Object")
        return Params(value, self.uploads)

    @property
    def chat_id(self) -> int | None:
        value = self.values.get("chat_id")
        return value if isinstance(value, int) else None


async def read_params(request: web.Request) -> Params:
    values: Json = dict(request.query)
    uploads: dict[str, Upload] = {}
    try:
        if request.content_type == "application/json":
            values.update(Params().item(json.loads(await request.read() or b"{}")).values)
        else:
            for name, part in (await request.post()).items():
                if isinstance(part, web.FileField):
                    with part.file:
                        uploads[name] = Upload(part.filename, part.file.read())
                else:
                    values[name] = part if isinstance(part, str) else part.decode()
        values = {name: _decode(name, value) for name, value in values.items()}
        # JSON escapes can spell lone surrogates, which no later length check could encode.
        json.dumps(values, ensure_ascii=False).encode()
    except UnicodeError:
        raise BadRequest("strings must be encoded in UTF-8") from None
    except ValueError:
        raise BadRequest("can't parse request body") from None
    return Params(values, uploads)


def _decode(name: str, value: Any) -> Any:
    if not isinstance(value, str):
        return value
    if name in _INTEGERS and re.fullmatch(r"-?[0-9]{1,19}", value):
        return int(value)
    if name in _FLAGS:
        return value.strip().lower() in {"true", "yes", "1"}
    if name in _STRUCTURED:
        try:
            return json.loads(value or "null")
        except ValueError:
            raise BadRequest(f"can't parse {name} JSON object") from None
    return value
