"""New messages from the bot."""

from secrets import token_hex

from emulator.chats import Chat
from emulator.keyboards import read_keyboard, read_reply_keyboard
from emulator.messages import Content, Message
from emulator.params import Params
from emulator.texts import read_caption, read_text
from emulator.wire import BadRequest, Json
from emulator.world import World

MAX_ALBUM = 10


def send_message(world: World, params: Params) -> Json:
    return _send(world, params, None)


def send_photo(world: World, params: Params) -> Json:
    return _send(world, params, "photo")


def send_document(world: World, params: Params) -> Json:
    return _send(world, params, "document")


def send_media_group(world: World, params: Params) -> list[Json]:
    """An album of photos. Each counts against the chat's limit."""
    chat, thread_id, reply_to = _destination(world, params, "photo")
    media = params.items("media")
    if not 2 <= len(media) <= MAX_ALBUM or any(each.text("type") != "photo" for each in media):
        raise BadRequest("an album must have from 2 to 10 photos")
    album = {"media_group_id": token_hex(8)}
    contents = [
        Content(read_caption(e, world.accounts), world.files.read(e, "media", "photo"), [], album)
        for e in media
    ]
    world.limits.spend(chat.id, world.time.now(), len(media))
    sent = [chat.post(world.bot, each, thread_id=thread_id, reply_to=reply_to) for each in contents]
    for message in sent:
        message.silent = params.flag("disable_notification")
    return [message.to_json() for message in sent]


def _destination(
    world: World, params: Params, file_kind: str | None
) -> tuple[Chat, int | None, Message | None]:
    """The chat and the topic that may be written to, and the message that is replied to."""
    chat = world.addressed_chat(params)
    chat.check_not_migrated()
    chat.check_rights(file_kind)
    reply_to = _replied(chat, params)
    thread_id = params.get("message_thread_id", int) or (reply_to.thread_id if reply_to else None)
    chat.check_topic(thread_id)
    return chat, thread_id, reply_to


def _send(world: World, params: Params, file_kind: str | None) -> Json:
    chat, thread_id, reply_to = _destination(world, params, file_kind)
    content = Content(
        (read_caption if file_kind else read_text)(params, world.accounts),
        world.files.read(params, file_kind, file_kind) if file_kind else None,
        read_keyboard(params, inline_only=False),
    )
    reply_keyboard = read_reply_keyboard(params)
    silent = params.flag("disable_notification")
    world.limits.spend(chat.id, world.time.now())
    message = chat.post(world.bot, content, thread_id=thread_id, reply_to=reply_to)
    message.silent = silent
    if reply_keyboard is not None:
        chat.reply_keyboard = reply_keyboard
    return message.to_json()


def _replied(chat: Chat, params: Params) -> Message | None:
    reply = params.nested("reply_parameters")
    message_id = reply.get("message_id", int) or params.get("reply_to_message_id", int)
    # A topic's id is that of the service message which opened it.
    if not message_id or message_id in chat.topics:
        return None
    message = chat.find(message_id)
    optional = any(source.flag("allow_sending_without_reply") for source in (reply, params))
    if message is None and not optional:
        raise BadRequest("message to be replied not found")
    return message
