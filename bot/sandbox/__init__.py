"""A Bot API emulator: Telegram's limits and errors, with scriptable users, on loopback."""

from bot.sandbox.calls import Call
from bot.sandbox.chats import Chat
from bot.sandbox.emulator import Emulator
from bot.sandbox.faults import Hold
from bot.sandbox.files import File
from bot.sandbox.keyboards import Button
from bot.sandbox.messages import Message
from bot.sandbox.queries import InlineQuery, Press
from bot.sandbox.users import User

__all__ = [
    "Button",
    "Call",
    "Chat",
    "Emulator",
    "File",
    "Hold",
    "InlineQuery",
    "Message",
    "Press",
    "User",
]
