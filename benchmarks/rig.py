"""What the benchmarks that run the real bot share."""

import asyncio
import os
import re
import sys
import tempfile
import time
from asyncio.subprocess import Process
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from bot.ops.local_redis import own_redis
from emulator import Button, Emulator, Message, User

GO_ON = ("Ready", "Next game", "Roll", "→")
UNPACED = {f"NARDY_{scope}_RATE": "600000" for scope in ("PRIVATE", "GROUP", "GLOBAL")}
NARDY = (str(Path(sys.executable).with_name("nardy")), "run")


@contextmanager
def scratch_redis() -> Iterator[str]:
    with tempfile.TemporaryDirectory() as folder, own_redis(Path(folder)) as url:
        yield url


async def start_bot(
    telegram: Emulator,
    redis_url: str,
    command: Sequence[str] = NARDY,
    stderr: int | None = None,
    **variables: str,
) -> Process:
    """As a process, with none of the operator's own settings."""
    settings = {
        "BOT_TOKEN": telegram.token,
        "TELEGRAM_API_URL": telegram.url,
        "REDIS_URL": redis_url,
    }
    return await asyncio.create_subprocess_exec(
        *command,
        cwd=Path(__file__).parent,
        env={"PATH": os.environ["PATH"], **settings, **variables},
        stderr=stderr,
    )


async def stop_bot(bot: Process) -> None:
    if bot.returncode is None:
        bot.terminate()
    await bot.wait()


async def until(condition: Callable[[], object], step: float = 0.02) -> None:
    """Cheaper than the emulator's own when hundreds are waiting at once."""
    while not condition():  # noqa: ASYNC110
        await asyncio.sleep(step)


def board(user: User) -> Message | None:
    return next((message for message in reversed(user.chat.messages) if message.photo), None)


def page_of(message: Message) -> str:
    return next(key.web_app for key in message.buttons if key.web_app)


def ways_on(user: User) -> list[Button]:
    message = board(user)
    return [b for b in message.buttons if any(word in b.text for word in GO_ON)] if message else []


async def seat(
    telegram: Emulator, length: int, *, cube: bool = True, game: str = "sprint"
) -> tuple[User, User]:
    """Two new people at a blitz match, before Ready."""
    host, guest = telegram.user("Host"), telegram.user("Guest")
    host.send("/id")
    await until(lambda: host.chat.last.from_bot)
    host.press_data(host.chat.last, f"p:quick:{game}:{length}:blitz:{cube:d}:1:0")

    def links() -> list[str]:
        return [word for each in host.chat.messages for word in each.text.split() if "t.me" in word]

    await until(links)
    guest.open_link(links()[0])
    await until(lambda: board(host) and board(guest))
    return host, guest


def cpu_seconds(pid: int) -> float:
    """Of all its threads, on Linux."""
    # The id that clock_getcpuclockid would give. /proc counts only in hundredths of a second.
    return time.clock_gettime(~pid << 3 | 2)


def percentile(values: Sequence[float], share: float) -> float:
    return sorted(values)[min(int(len(values) * share), len(values) - 1)]


def peak(pid: int) -> float:
    return int(re.search(r"VmHWM:\s*(\d+)", Path(f"/proc/{pid}/status").read_text())[1]) / 1024
