"""Calling a function in a process of its own, within limits of time and memory.

Engines, users' files and backups are dealt with this way, so that none can hold up the worker. The
module's main program is the child's end: it answers pickled calls until its parent is gone.
"""

import asyncio
import math
import os
import pickle
import pkgutil
import resource
import signal
import struct
import sys
import threading
import time
import traceback
from asyncio.subprocess import PIPE, Process
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from queue import SimpleQueue
from typing import Any

MOST_MEGABYTES = 1024
ONE_THREAD = {"OPENBLAS_NUM_THREADS": "1", "OMP_NUM_THREADS": "1"}
"""For arithmetic. The networks are small, so more threads only wait for each other."""
_PATIENCE_SECONDS = 45
"""Real time beyond its limit of processor time, after which a child that hangs is killed too."""
_LENGTH = struct.Struct("!I")


class ChildFailed(Exception):
    """The function raised or its process died. The message is the traceback or the status."""

    def __init__(self, message: str, status: int | None = None) -> None:
        super().__init__(message)
        self.status = status


class ChildTooSlow(ChildFailed):
    pass


class Pool:
    """Children that are kept for further calls. One is started when none is idle."""

    def __init__(self, *, numpy: bool = True) -> None:
        self.idle: list[Process] = []
        self._numpy = numpy

    async def call(self, function: Callable[..., Any] | str, *values: Any, seconds: float) -> Any:
        """The function's result, within so much processor time.

        A function can be named as `module:name`, so that the caller need not import it.
        """
        self.idle = [each for each in self.idle if each.returncode is None]
        child = self.idle.pop() if self.idle else await self._start()
        assert child.stdin and child.stdout
        try:
            async with asyncio.timeout(seconds + _PATIENCE_SECONDS):
                child.stdin.write(_framed((function, values, seconds)))
                (size,) = _LENGTH.unpack(await child.stdout.readexactly(_LENGTH.size))
                worked, result = pickle.loads(await child.stdout.readexactly(size))
            self.idle.append(child)
        except TimeoutError:
            raise ChildTooSlow("it gave no answer") from None
        except (OSError, EOFError, RuntimeError):  # the last is uvloop's for a closed pipe
            status = await child.wait()
            kind = ChildTooSlow if status == -signal.SIGXCPU else ChildFailed
            raise kind(f"its process died with status {status}", status) from None
        finally:
            if child not in self.idle:
                await _stop(child)
        if not worked:
            raise ChildFailed(result)
        return result

    async def close(self) -> None:
        while self.idle:
            await _stop(self.idle.pop())

    async def _start(self) -> Process:
        """Start a child with none of the bot's settings, and one thread for arithmetic."""
        names = {"PATH", "LD_LIBRARY_PATH", "PYTHONPATH"} & os.environ.keys()
        return await asyncio.create_subprocess_exec(
            *(sys.executable, "-m", __name__, str(MOST_MEGABYTES), *["numpy"] * self._numpy),
            stdin=PIPE,
            stdout=PIPE,
            cwd=Path(__file__).parents[1],
            env={name: os.environ[name] for name in names} | ONE_THREAD,
        )


async def call_in_child(
    function: Callable[..., Any] | str, *values: Any, seconds: float, numpy: bool = False
) -> Any:
    """Like `Pool.call`, in a child that does nothing else."""
    pool = Pool(numpy=numpy)
    try:
        return await pool.call(function, *values, seconds=seconds)
    finally:
        await pool.close()


async def _stop(child: Process) -> None:
    with suppress(ProcessLookupError):
        child.kill()
    await child.communicate()


def _framed(message: object) -> bytes:
    pickled = pickle.dumps(message)
    return _LENGTH.pack(len(pickled)) + pickled


def _read_calls(calls: "SimpleQueue[bytes]") -> None:
    """Pass on the parent's calls. Once it is gone the child ends, even in the middle of one."""
    while header := sys.stdin.buffer.read(_LENGTH.size):
        calls.put(sys.stdin.buffer.read(*_LENGTH.unpack(header)))
    os._exit(0)


def _limit(kind: int, most: int) -> None:
    with suppress(ValueError):  # the system's own limit is lower, or it has no such limit
        resource.setrlimit(kind, (most, resource.getrlimit(kind)[1]))


def _serve(megabytes: str, *allowed: str) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    os.nice(5)
    _limit(resource.RLIMIT_CORE, 0)
    _limit(resource.RLIMIT_DATA, int(megabytes) << 20)
    if "numpy" not in allowed:  # a library may load it if it can, and some processors cannot
        sys.modules["numpy"] = None  # type: ignore[assignment]
    # Whatever a native library prints must not land among the answers.
    answers, calls = os.fdopen(os.dup(1), "wb"), SimpleQueue[bytes]()
    os.dup2(2, 1)
    threading.Thread(target=_read_calls, args=[calls], daemon=True).start()
    while True:
        try:
            function, values, seconds = pickle.loads(calls.get())
            function = pkgutil.resolve_name(function) if isinstance(function, str) else function
            _limit(resource.RLIMIT_CPU, math.ceil(time.process_time() + seconds))
            answers.write(_framed((True, function(*values))))
        except Exception:
            answers.write(_framed((False, traceback.format_exc())))
        answers.flush()


if __name__ == "__main__":
    with suppress(BrokenPipeError):
        _serve(*sys.argv[1:])
