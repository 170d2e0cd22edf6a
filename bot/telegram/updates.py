"""Raw updates, cut down to what the bot reads before anything validates them.

Deeply nested messages take exponential time to validate, and a field that Telegram has since
reshaped would fail an update that never needed it.
"""

from typing import Any, TypeAlias

Json: TypeAlias = dict[str, Any]

KINDS = ("message", "callback_query", "inline_query", "my_chat_member")

_ENVELOPE = ("message_id", "date", "chat", "from", "sender_chat")
_TOPIC = ("message_thread_id", "is_topic_message")
_CONTENT = ("text", "entities", "document", "via_bot", "migrate_to_chat_id")
_MEMBERS = ("old_chat_member", "new_chat_member")


def trim(update: Json) -> Json:
    trimmed = _keep(update, "update_id", *KINDS)
    if isinstance(message := update.get("message"), dict):
        trimmed["message"] = _keep(message, *_ENVELOPE, *_TOPIC, *_CONTENT)
        reply = message.get("reply_to_message")
        # In a forum every message replies to the one that opened its topic.
        if isinstance(reply, dict) and "forum_topic_created" not in reply:
            trimmed["message"]["reply_to_message"] = _keep(reply, *_ENVELOPE)
    press = update.get("callback_query")
    if isinstance(press, dict) and isinstance(message := press.get("message"), dict):
        trimmed["callback_query"] = press | {"message": _keep(message, *_ENVELOPE, *_TOPIC, "text")}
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


def _keep(source: Json, *fields: str) -> Json:
    return {field: source[field] for field in fields if field in source}
