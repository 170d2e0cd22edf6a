"""A Bot API emulator: Telegram's limits and errors, with scriptable users, on loopback."""

from emulator.calls import Call
from emulator.chats import Chat
from emulator.emulator import Emulator
from emulator.faults import Hold
from emulator.files import File
from emulator.keyboards import Button
from emulator.messages import Message
from emulator.queries import InlineQuery, Press
from emulator.users import User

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
