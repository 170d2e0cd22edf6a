"""The bot's own Redis: a data folder that one bot at a time may use, and a private socket."""

import fcntl
import os
import shutil
import tempfile
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import BinaryIO
from urllib.parse import quote

from redis import RedisError

from bot.errors import StartupError
from bot.ops.redis_server import PATIENCE_SECONDS, POLL_SECONDS, RedisServer, client
from bot.settings import Settings

# The limit is 104 bytes on macOS and 108 on Linux; the rest is for our folder and file name.
_LONGEST_TEMP_PATH = 70


@contextmanager
def redis_of(settings: Settings, *, borrow: bool = False) -> Iterator[str]:
    """The URL of the Redis to use. With `borrow`, that may be a running bot's own."""
    if settings.redis_url:
        yield settings.redis_url.get_secret_value()
    elif borrow and (url := _running_redis(settings.data_dir)):
        yield url
    else:
        with own_redis(settings.data_dir) as url:
            yield url


@contextmanager
def own_redis(data_dir: Path) -> Iterator[str]:
    """Run `redis-server` on the data folder, and yield its URL once the data is loaded."""
    program = _find_program()
    folder = data_dir.absolute() / "redis"
    log_path = folder / "redis.log"
    with ExitStack() as stack:
        try:
            folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            claim = stack.enter_context((folder / "bot.lock").open("a+b", buffering=0))
            log = stack.enter_context(log_path.open("a+b", buffering=0))
            if not _try_lock(claim):
                raise StartupError(
                    f"Another bot is already using {folder.parent}: "
                    "stop it, or set NARDY_DATA_DIR to another folder."
                )
            _wait_for_previous_server(claim, log, folder)
            socket = stack.enter_context(_private_socket())
            claim.truncate(0)
            claim.write(os.fsencode(socket))
        except OSError as error:
            raise StartupError(
                f"Cannot write to {error.filename or folder}: {error.strerror}. "
                "Mend that, or set NARDY_DATA_DIR to another folder."
            ) from None
        server = stack.enter_context(RedisServer(program, folder, socket, log))
        if not server.load():
            raise StartupError(f"Redis failed to start: {server.failure()} (see {log_path}).")
        yield f"unix://{quote(str(socket))}"


def _running_redis(data_dir: Path) -> str | None:
    """The URL of the Redis that a running bot has on that folder."""
    with suppress(OSError), (data_dir / "redis" / "bot.lock").open("rb") as claim:
        if not _try_lock(claim):
            return f"unix://{quote(os.fsdecode(claim.read()))}"
    return None


def _find_program() -> Path:
    program = shutil.which("redis-server")
    if program is None:
        raise StartupError(
            "redis-server is not on PATH: install it (apt install redis-server, "
            "brew install redis), or set REDIS_URL to a running Redis."
        )
    # Not resolved: Debian's is a symlink to a program that picks its job by its name.
    return Path(program).absolute()


def _try_lock(file: BinaryIO) -> bool:
    try:
        fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except BlockingIOError:
        return False
    return True


def _wait_for_previous_server(claim: BinaryIO, log: BinaryIO, folder: Path) -> None:
    """Wait until an earlier Redis has left the folder. It holds the log's lock until it exits."""
    claim.seek(0)
    previous_socket = Path(os.fsdecode(claim.read()))
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not _try_lock(log):
        if time.monotonic() > deadline:
            raise StartupError(f"An earlier redis-server is still using {folder}: stop it.")
        # Its watcher may have been killed along with the bot.
        with suppress(RedisError), client(previous_socket) as previous:
            previous.shutdown()
        time.sleep(POLL_SECONDS)


@contextmanager
def _private_socket() -> Iterator[Path]:
    """A path for Redis's socket. The data folder may be too deep, or on a drive that has none."""
    parent = tempfile.gettempdir()
    if len(os.fsencode(parent)) > _LONGEST_TEMP_PATH:
        parent = "/tmp"
    folder = Path(tempfile.mkdtemp(prefix="nardy-", dir=parent))
    try:
        yield folder / "redis.sock"
    finally:
        shutil.rmtree(folder, ignore_errors=True)
