"""The demo's robots: emulated users who check in to online tournaments and play at random."""

import asyncio
import random

from emulator import Emulator, User

_PRESSED = ("I am here", "Ready", "Next game", "Roll", "Take", "Accept", "→")
_PAUSE_SECONDS = 1.2


def add_robots(telegram: Emulator) -> list[User]:
    robots = [telegram.user(f"Робот {number}") for number in (1, 2)]
    for robot in robots:
        robot.chat.bot_status = "member"
    return robots


async def play(robots: list[User]) -> None:
    while True:
        await asyncio.sleep(_PAUSE_SECONDS)
        for robot in robots:
            for message in robot.chat.messages:
                keys = [key for key in message.buttons if any(w in key.text for w in _PRESSED)]
                if keys:
                    robot.press(message, random.choice(keys))
