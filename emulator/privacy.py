"""Which of the users' messages reach the bot."""

import re

from emulator.messages import Message
from emulator.world import World

_COMMAND = re.compile(r"/[A-Za-z0-9_]+(?:@([A-Za-z0-9_]+))?")


def reaches_bot(message: Message, world: World) -> bool:
    chat = message.chat
    if chat.bot_status != "member":
        return False
    if chat.private or chat.bot_is_admin or not world.profile.privacy_mode:
        return True
    if message.via_bot or (message.reply_to and message.reply_to.from_bot):
        return True
    command = _COMMAND.match(message.text)
    if command is None:
        return False
    if command[1] is None:
        return chat.bot_posted_last
    return command[1].lower() == (world.bot.username or "").lower()
