"""Raw updates, cut down to what the bot reads before anything validates them.

Deeply nested messages take exponential time to validate, and a field that Telegram has since
reshaped would fail an update that never needed it.
"""

from typing import Any, TypeAlias

Json: TypeAlias = dict[str, Any]

KINDS = ("message", "edited_message", "callback_query", "inline_query", "my_chat_member")

_ENVELOPE = ("message_id", "date", "chat", "from", "sender_chat")
_TOPIC = ("message_thread_id", "is_topic_message")
_CONTENT = ("text", "entities", "document", "via_bot", "migrate_to_chat_id")
_PRIVATE_CONTENT = ("photo", "caption", "caption_entities", "media_group_id", "location", "contact")
_MEMBERS = ("old_chat_member", "new_chat_member")

_NAVIGATION = ("go:", "blank")
_KEYBOARD_KEPT = ("daily", "digest")
"""The prefixes of presses whose handler redraws the keyboard that they stand in."""


def trim(update: Json) -> Json:
    """The update as it is stored.

    An edited message becomes a message. What little is needed of some dropped fields stands at the
    top: `edited`, `forwarded`, `pressed_row` and `answered_button`.
    """
    trimmed = _keep(update, "update_id", *KINDS)
    if edited := trimmed.pop("edited_message", None):
        trimmed |= {"message": edited, "edited": True}
    if isinstance(message := trimmed.get("message"), dict):
        trimmed["message"] = _keep(message, *_ENVELOPE, *_TOPIC, *_CONTENT)
        match message:
            case {"chat": {"type": "private"}}:
                trimmed["message"] |= _keep(message, *_PRIVATE_CONTENT)
        if "forward_origin" in message:
            trimmed["forwarded"] = True
        reply = message.get("reply_to_message")
        # In a forum every message replies to the one that opened its topic.
        if isinstance(reply, dict) and "forum_topic_created" not in reply:
            trimmed["message"]["reply_to_message"] = _keep(reply, *_ENVELOPE)
            match reply:
                case {"reply_markup": {"inline_keyboard": [*rows]}} if data := _first_own(rows):
                    trimmed["answered_button"] = data
    press = update.get("callback_query")
    if isinstance(press, dict) and isinstance(message := press.get("message"), dict):
        redrawn = str(press.get("data")).partition(":")[0] in _KEYBOARD_KEPT
        kept = _keep(message, *_ENVELOPE, *_TOPIC, "text", *["reply_markup"] * redrawn)
        trimmed["callback_query"] = press | {"message": kept}
        trimmed["pressed_row"] = _row_from_bottom(message.get("reply_markup"), press.get("data"))
    if isinstance(change := update.get("my_chat_member"), dict):
        members = {name: _membership(change.get(name)) for name in _MEMBERS}
        trimmed["my_chat_member"] = _keep(change, "chat", "from", "date") | members
    return trimmed


def sender_id(update: Json) -> str:
    """The id of an update's sender, whose updates are handled in order. Empty if it has none."""
    for kind in KINDS:
        match update.get(kind):
            case {"from": {"id": int(user_id)}}:
                return str(user_id)
    return ""


def button_data(update: Json) -> str:
    """The data of the button that was pressed. Empty for any other update."""
    match update:
        case {"callback_query": {"data": str(data)}}:
            return data
    return ""


def indispensable(update: Json) -> bool:
    """Whether an update is taken even in a flood. News of a block or a removal comes only once."""
    return "my_chat_member" in update


def _row_from_bottom(markup: object, data: object) -> int | None:
    match markup:
        case {"inline_keyboard": list(rows)}:
            for number, row in enumerate(reversed(rows)):
                keys = row if isinstance(row, list) else []
                if any(isinstance(key, dict) and key.get("callback_data") == data for key in keys):
                    return number
    return None


def _membership(member: object) -> object:
    """Only whether the bot is in the chat: the list of an admin's rights differs by server."""
    match member:
        case {"status": "kicked", "user": user}:
            return {"status": "kicked", "user": user, "until_date": 0}
        case {"status": "left", "user": user} | {"is_member": False, "user": user}:
            return {"status": "left", "user": user}
        case {"user": user}:
            return {"status": "member", "user": user}
    return member


def _first_own(rows: list[Any]) -> str:
    """The data of the first button that begins a row and says what its message is about."""
    for row in rows:
        match row:
            case [{"callback_data": str(data)}, *_] if not data.startswith(_NAVIGATION):
                return data
    return ""


def _keep(source: Json, *fields: str) -> Json:
    return {field: source[field] for field in fields if field in source}
