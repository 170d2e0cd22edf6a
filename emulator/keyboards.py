"""Inline keyboards and their limits."""

import json
import re
from dataclasses import dataclass, field

from emulator.params import Params
from emulator.wire import BadRequest, Json, present

MAX_ROW = 8
MAX_BUTTONS = 100
MAX_MARKUP_BYTES = 10 * 1024
MAX_DATA_BYTES = 64

_STYLES = {None, "primary", "success", "danger"}
_ACTIONS = {
    "callback_data",
    "callback_game",
    "copy_text",
    "disabled",
    "login_url",
    "pay",
    "switch_inline_query",
    "switch_inline_query_chosen_chat",
    "switch_inline_query_current_chat",
    "url",
    "web_app",
}
_REPLY_KEYBOARDS = {"keyboard", "remove_keyboard", "force_reply"}


@dataclass(frozen=True)
class Button:
    text: str
    data: str | None = None
    url: str | None = None
    style: str | None = None
    disabled: bool = False
    switch_inline_query: str | None = None
    """The query, whichever of the three kinds of switch button this is."""
    copy_text: str | None = None
    raw: Json = field(default_factory=dict, repr=False, hash=False)

    @property
    def web_app(self) -> str | None:
        """The address of the Mini App that it opens."""
        return self.raw["web_app"].get("url") if "web_app" in self.raw else None


Keyboard = list[list[Button]]


def read_keyboard(params: Params, *, inline_only: bool = True) -> Keyboard:
    markup = params.nested("reply_markup")
    if (
        inline_only
        and "inline_keyboard" not in markup.values
        and _REPLY_KEYBOARDS & {*markup.values}
    ):
        raise BadRequest("inline keyboard expected")
    rows = markup.get("inline_keyboard", list) or []
    if not all(isinstance(row, list) for row in rows):
        raise BadRequest('field "inline_keyboard" must be an Array of Arrays')
    keyboard = [[_read_button(markup.item(button)) for button in row] for row in rows if row]
    if (params.chat_id or 0) < 0 and any(key.web_app for row in keyboard for key in row):
        raise BadRequest("BUTTON_TYPE_INVALID")
    # Telegram drops the excess silently; refusing it lets a test notice.
    if any(len(row) > MAX_ROW for row in keyboard):
        raise BadRequest(f"reply markup is too long: more than {MAX_ROW} buttons in a row")
    size = len(json.dumps(rows, ensure_ascii=False, separators=(",", ":")).encode())
    if sum(map(len, keyboard)) > MAX_BUTTONS or size > MAX_MARKUP_BYTES:
        raise BadRequest("reply markup is too long")
    return keyboard


def read_reply_keyboard(params: Params) -> list[Json] | None:
    """The buttons to show in place of the letters. Empty to remove them, None to leave them."""
    markup = params.nested("reply_markup")
    if "keyboard" not in markup.values:
        return [] if markup.flag("remove_keyboard") else None
    keys = [key for row in markup.require("keyboard", list) for key in row]
    buttons = [{"text": key} if isinstance(key, str) else present(**key) for key in keys]
    if (params.chat_id or 0) < 0 and any(key.get("request_contact") for key in buttons):
        raise BadRequest("phone number can be requested in private chats only")
    return buttons


def check_web_app(url: str) -> None:
    """Telegram wants HTTPS. Loopback is let through too, or no page could be tried offline."""
    if not re.match(r"https://\S+|http://127\.0\.0\.1:", url):
        raise BadRequest(f"Web App URL '{url}' is invalid: Only HTTPS links are allowed")


def markup_json(keyboard: Keyboard) -> Json | None:
    rows = [[button.raw for button in row] for row in keyboard]
    return {"inline_keyboard": rows} if rows else None


def _read_button(button: Params) -> Button:
    raw = present(**button.values)
    actions = _ACTIONS & raw.keys()
    if not button.text("text"):
        raise _unparsable("Text must be non-empty")
    if not actions:
        raise _unparsable("Text buttons are unallowed in the inline keyboard")
    if len(actions) > 1:
        raise _unparsable(f"Exactly one action is allowed, got {', '.join(sorted(actions))}")
    data, url, style = (button.get(name, str) for name in ("callback_data", "url", "style"))
    if data is not None and not 1 <= len(data.encode()) <= MAX_DATA_BYTES:
        raise BadRequest("BUTTON_DATA_INVALID")
    if url is not None and not re.fullmatch(r"(https?|tg)://\S+", url):
        raise BadRequest("BUTTON_URL_INVALID")
    if style not in _STYLES:
        raise _unparsable("Invalid button style specified")
    if "web_app" in actions:
        check_web_app(button.nested("web_app").text("url"))
    copy_text = button.nested("copy_text").text("text") if "copy_text" in actions else None
    if copy_text is not None and not 1 <= len(copy_text) <= 256:
        raise BadRequest("BUTTON_COPY_TEXT_INVALID")
    query = _inline_query(button, actions.pop())
    return Button(raw["text"], data, url, style, "disabled" in raw, query, copy_text, raw)


def _inline_query(button: Params, action: str) -> str | None:
    if action == "switch_inline_query_chosen_chat":
        return button.nested(action).text("query")
    return button.text(action) if action.startswith("switch_inline_query") else None


def _unparsable(reason: str) -> BadRequest:
    return BadRequest(f"can't parse inline keyboard button: {reason}")
