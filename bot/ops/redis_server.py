"""A `redis-server` process that dies with the bot, and is started again if it dies alone."""

import logging
import os
import re
import signal
import subprocess
import threading
import time
from contextlib import suppress
from pathlib import Path
from typing import BinaryIO, Self

from redis import BusyLoadingError, Redis, RedisError
from redis.backoff import NoBackoff
from redis.retry import Retry

log = logging.getLogger(__name__)

PATIENCE_SECONDS = 30
POLL_SECONDS = 0.02

_WATCH_SECONDS = 0.2
_LONGEST_PAUSE_SECONDS = 60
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


class RedisServer:
    def __init__(self, program: Path, folder: Path, socket: Path, output: BinaryIO) -> None:
        self._program, self._folder, self._socket, self._output = program, folder, socket, output
        self._stopping = threading.Event()
        self._keeper = threading.Thread(target=self._keep_alive, daemon=True)

    def __enter__(self) -> Self:
        self._start()
        return self

    def __exit__(self, *_: object) -> None:
        self._stopping.set()
        if self._keeper.is_alive():
            self._keeper.join()
        with self._process:
            self._process.terminate()
            try:
                self._process.wait(PATIENCE_SECONDS)
            except subprocess.TimeoutExpired:
                self._process.kill()

    def load(self) -> bool:
        """Wait until the data is loaded. From then on the server is kept alive."""
        deadline = time.monotonic() + PATIENCE_SECONDS
        while self._process.poll() is None and time.monotonic() < deadline:
            try:
                with client(self._socket) as redis:
                    redis.ping()
            except RedisError as error:
                if isinstance(error, BusyLoadingError):
                    deadline = time.monotonic() + PATIENCE_SECONDS
                time.sleep(POLL_SECONDS)
            else:
                self._keeper.start()
                return True
        return False

    def failure(self) -> str:
        status = self._process.returncode
        if status is None:
            return f"no answer in {PATIENCE_SECONDS} s"
        if status < 0:
            return f"killed by signal {-status}"
        self._output.seek(self._output_start)
        lines = self._output.read().decode(errors="replace").strip().splitlines()
        return _LOG_PREFIX.sub("", lines[-1]) if lines else f"exit status {status}"

    def _start(self) -> None:
        options = {
            "port": "0",
            "unixsocket": str(self._socket),
            "unixsocketperm": "600",
            "appendonly": "yes",
            "appendfsync": "always",
            "save": "",
            "maxmemory-policy": "noeviction",
        }
        arguments = [word for name, value in options.items() for word in (f"--{name}", value)]
        self._output_start, self._started = self._output.seek(0, os.SEEK_END), time.monotonic()
        self._process = subprocess.Popen(
            ["/bin/sh", "-c", _TETHER, "redis-watcher", self._socket, self._program, *arguments],
            cwd=self._folder,
            # Redis refuses to start under a locale that is not installed, as is common over SSH.
            env=os.environ | {"LC_ALL": "C"},
            stdin=subprocess.PIPE,
            stdout=self._output,
            stderr=self._output,
            # Ctrl-C goes to the terminal's whole process group, and the bot must finish first.
            start_new_session=True,
        )

    def _keep_alive(self) -> None:
        pause = _WATCH_SECONDS
        while not self._stopping.wait(_WATCH_SECONDS):
            if self._process.poll() is None:
                continue
            self._dismiss_watcher()
            lasted = time.monotonic() - self._started > 2 * _LONGEST_PAUSE_SECONDS
            pause = _WATCH_SECONDS if lasted else min(2 * pause, _LONGEST_PAUSE_SECONDS)
            if self._stopping.wait(pause):
                return
            log.error("Redis stopped (%s), and is being started again.", self.failure())
            with suppress(OSError):
                self._start()

    def _dismiss_watcher(self) -> None:
        """Kill the dead server's watcher, which would otherwise remove the socket's folder."""
        if (pipe := self._process.stdin) and not pipe.closed:
            with suppress(OSError):
                os.killpg(self._process.pid, signal.SIGKILL)
            pipe.close()


def client(socket: Path) -> Redis:
    return Redis(unix_socket_path=str(socket), socket_timeout=1, retry=Retry(NoBackoff(), 0))
