"""What the benchmarks that run the real bot share."""

import asyncio
import os
import sys
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from bot.own_redis import own_redis
from bot.sandbox import Button, Emulator, Message, User

GO_ON = ("Ready", "Next game", "Roll", "→")


@contextmanager
def scratch_redis() -> Iterator[str]:
    with tempfile.TemporaryDirectory() as folder, own_redis(Path(folder)) as url:
        yield url


async def start_bot(
    telegram: Emulator, redis_url: str, **variables: str
) -> asyncio.subprocess.Process:
    """`nardy run` as a process, with none of the operator's own settings."""
    settings = {
        "BOT_TOKEN": telegram.token,
        "TELEGRAM_API_URL": telegram.url,
        "REDIS_URL": redis_url,
    }
    return await asyncio.create_subprocess_exec(
        Path(sys.executable).with_name("nardy"),
        "run",
        cwd=tempfile.mkdtemp(),
        env={"PATH": os.environ["PATH"], **settings, **variables},
    )


def board(user: User) -> Message | None:
    return next((message for message in reversed(user.chat.messages) if message.photo), None)


def ways_on(user: User) -> list[Button]:
    message = board(user)
    return [b for b in message.buttons if any(word in b.text for word in GO_ON)] if message else []


async def seat(telegram: Emulator, command: str) -> tuple[User, User]:
    host, guest = telegram.user("Host"), telegram.user("Guest")
    host.send(command)
    await telegram.until(lambda: host.chat.last.from_bot, None)
    guest.open_link(next(word for word in host.chat.last.text.split() if "t.me" in word))
    await telegram.until(lambda: board(host) and board(guest), None)
    return host, guest


def percentile(values: Sequence[float], share: float) -> float:
    return sorted(values)[min(int(len(values) * share), len(values) - 1)]
