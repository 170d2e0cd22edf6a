"""A private Redis server that lives exactly as long as the bot."""

import fcntl
import os
import re
import shutil
import subprocess
import tempfile
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import BinaryIO
from urllib.parse import quote

from redis import BusyLoadingError, Redis, RedisError
from redis.backoff import NoBackoff
from redis.retry import Retry

from bot.settings import Settings
from bot.startup import StartupError

_PATIENCE_SECONDS = 30
_POLL_SECONDS = 0.02
# The limit is 104 bytes on macOS and 108 on Linux; the rest is for our folder and file name.
_LONGEST_TEMP_PATH = 70
_LOG_PREFIX = re.compile(r"^\d+:[A-Z] .*?\d\d:\d\d:\d\d\.\d+ \S ")

# The shell leaves a watcher on the bot's pipe and becomes Redis. The kernel closes the pipe
# however the bot dies, which also works on macOS, where there is no parent-death signal.
# The watcher's process group keeps the pid in $$ from being reused.
_TETHER = """
socket=$1
shift
exec 3<&0 </dev/null
{ read -r _ <&3; kill $$; rm -f "$socket"; rmdir "${socket%/*}"; } >/dev/null 2>&1 &
exec "$@" 3<&-
"""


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
            _outlast_previous_server(claim, log, folder)
            socket = stack.enter_context(_private_socket())
            claim.truncate(0)
            claim.write(os.fsencode(socket))
        except OSError as error:
            raise StartupError(
                f"Cannot write to {error.filename or folder}: {error.strerror}. "
                "Mend that, or set NARDY_DATA_DIR to another folder."
            ) from None
        log_start = log.seek(0, os.SEEK_END)
        server = stack.enter_context(_server(program, folder, socket, log))
        if not _wait_until_loaded(server, socket):
            log.seek(log_start)
            cause = _failure_cause(server, log.read())
            raise StartupError(f"Redis failed to start: {cause} (see {log_path}).")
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


def _outlast_previous_server(claim: BinaryIO, log: BinaryIO, folder: Path) -> None:
    """Redis inherits the locked log as its output, so the lock is free only once it has exited."""
    claim.seek(0)
    previous_socket = Path(os.fsdecode(claim.read()))
    deadline = time.monotonic() + _PATIENCE_SECONDS
    while not _try_lock(log):
        if time.monotonic() > deadline:
            raise StartupError(f"An earlier redis-server is still using {folder}: stop it.")
        # Its watcher may have been killed along with the bot.
        with suppress(RedisError), _client(previous_socket) as client:
            client.shutdown()
        time.sleep(_POLL_SECONDS)


@contextmanager
def _private_socket() -> Iterator[Path]:
    """The data folder may be too deep for a socket, or on a shared drive that cannot hold one."""
    parent = tempfile.gettempdir()
    if len(os.fsencode(parent)) > _LONGEST_TEMP_PATH:
        parent = "/tmp"
    folder = Path(tempfile.mkdtemp(prefix="nardy-", dir=parent))
    try:
        yield folder / "redis.sock"
    finally:
        shutil.rmtree(folder, ignore_errors=True)


@contextmanager
def _server(
    program: Path, folder: Path, socket: Path, log: BinaryIO
) -> Iterator[subprocess.Popen[bytes]]:
    options = {
        "port": "0",
        "unixsocket": str(socket),
        "unixsocketperm": "600",
        "appendonly": "yes",
        "appendfsync": "always",
        "save": "",
        "maxmemory-policy": "noeviction",
    }
    arguments = [word for name, value in options.items() for word in (f"--{name}", value)]
    with subprocess.Popen(
        ["/bin/sh", "-c", _TETHER, "redis-watcher", socket, program, *arguments],
        cwd=folder,
        # Redis refuses to start under a locale that is not installed, as is common over SSH.
        env=os.environ | {"LC_ALL": "C"},
        stdin=subprocess.PIPE,
        stdout=log,
        stderr=log,
        # Ctrl-C goes to the terminal's whole process group, and the bot must finish first.
        start_new_session=True,
    ) as server:
        try:
            yield server
        finally:
            server.terminate()
            try:
                server.wait(_PATIENCE_SECONDS)
            except subprocess.TimeoutExpired:
                server.kill()


def _wait_until_loaded(server: subprocess.Popen[bytes], socket: Path) -> bool:
    deadline = time.monotonic() + _PATIENCE_SECONDS
    while server.poll() is None and time.monotonic() < deadline:
        try:
            with _client(socket) as client:
                client.ping()
        except RedisError as error:
            if isinstance(error, BusyLoadingError):
                deadline = time.monotonic() + _PATIENCE_SECONDS
            time.sleep(_POLL_SECONDS)
        else:
            return True
    return False


def _failure_cause(server: subprocess.Popen[bytes], output: bytes) -> str:
    if server.returncode is None:
        return f"no answer in {_PATIENCE_SECONDS} s"
    if server.returncode < 0:
        return f"killed by signal {-server.returncode}"
    lines = output.decode(errors="replace").strip().splitlines()
    return _LOG_PREFIX.sub("", lines[-1]) if lines else f"exit status {server.returncode}"


def _client(socket: Path) -> Redis:
    return Redis(unix_socket_path=str(socket), socket_timeout=1, retry=Retry(NoBackoff(), 0))
