"""New messages from the bot."""

from emulator.chats import Chat
from emulator.keyboards import read_keyboard, read_reply_keyboard
from emulator.messages import Content, Message
from emulator.params import Params
from emulator.texts import read_caption, read_text
from emulator.wire import BadRequest, Json
from emulator.world import World


def send_message(world: World, params: Params) -> Json:
    return _send(world, params, None)


def send_photo(world: World, params: Params) -> Json:
    return _send(world, params, "photo")


def send_document(world: World, params: Params) -> Json:
    return _send(world, params, "document")


def _send(world: World, params: Params, file_kind: str | None) -> Json:
    chat = world.addressed_chat(params)
    chat.check_not_migrated()
    chat.check_rights(file_kind)
    reply_to = _replied(chat, params)
    thread_id = params.get("message_thread_id", int) or (reply_to.thread_id if reply_to else None)
    chat.check_topic(thread_id)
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
