"""Changes to messages already sent."""

from datetime import timedelta

from emulator.keyboards import read_keyboard
from emulator.messages import Content, Message
from emulator.params import Params
from emulator.texts import read_caption, read_text
from emulator.wire import BadRequest, Json
from emulator.world import World

DELETE_WINDOW = timedelta(hours=48)

_NOT_MODIFIED = (
    "message is not modified: specified new message content and reply markup are exactly "
    "the same as a current content and reply markup of the message"
)


def edit_message_text(world: World, params: Params) -> Json | bool:
    message = _editable(world, params)
    if message.content.file:
        raise BadRequest("there is no text in the message to edit")
    content = Content(read_text(params, world.accounts), None, read_keyboard(params))
    return _replace(world, message, content)


def edit_message_caption(world: World, params: Params) -> Json | bool:
    message = _editable(world, params)
    if message.content.file is None:
        raise BadRequest("there is no caption in the message to edit")
    caption = read_caption(params, world.accounts)
    return _replace(world, message, Content(caption, message.content.file, read_keyboard(params)))


def edit_message_media(world: World, params: Params) -> Json | bool:
    message = _editable(world, params)
    media = params.item(params.require("media", dict))
    kind = media.text("type")
    if kind not in {"photo", "document"}:
        raise BadRequest(f'can\'t parse InputMedia: type "{kind}" is unsupported')
    message.chat.check_rights(kind)
    content = Content(
        read_caption(media, world.accounts),
        world.files.read(media, "media", kind, can_upload=message.inline_message_id is None),
        read_keyboard(params),
    )
    return _replace(world, message, content)


def edit_message_reply_markup(world: World, params: Params) -> Json | bool:
    message = _editable(world, params)
    content = Content(message.content.text, message.content.file, read_keyboard(params))
    return _replace(world, message, content)


def delete_message(world: World, params: Params) -> bool:
    chat = world.addressed_chat(params)
    message = chat.find(params.require("message_id", int))
    if message is None:
        raise BadRequest("message to delete not found")
    entitled = message.from_bot or chat.private or chat.bot_is_admin
    if not entitled or chat.migrated_to or world.time.now() - message.date >= DELETE_WINDOW:
        raise BadRequest("message can't be deleted")
    chat.remove(message)
    return True


def _editable(world: World, params: Params) -> Message:
    if inline_id := params.text("inline_message_id"):
        message = world.inline_messages.get(inline_id)
        if message is None or message.deleted:
            raise BadRequest("MESSAGE_ID_INVALID")
        return message
    message = world.addressed_chat(params).find(params.require("message_id", int))
    if message is None:
        raise BadRequest("message to edit not found")
    if not message.from_bot or message.chat.migrated_to:
        raise BadRequest("message can't be edited")
    return message


def _replace(world: World, message: Message, content: Content) -> Json | bool:
    now = world.time.now()
    world.limits.spend(message.chat.id, now)
    if content == message.content:
        raise BadRequest(_NOT_MODIFIED)
    message.content = content
    message.edits += 1
    message.edit_date = now
    return True if message.inline_message_id else message.to_json()
