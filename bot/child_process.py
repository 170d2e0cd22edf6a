"""Calling a function in a process of its own, within a limit of processor time.

Users' files are read this way, so that no file can hold up the worker. The module's main program is
the child's end: it answers one pickled call on standard input.
"""

import asyncio
import math
import os
import pickle
import resource
import signal
import sys
import time
from asyncio.subprocess import PIPE
from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

A = TypeVar("A")
T = TypeVar("T")

_PATIENCE_SECONDS = 60
"""Real time, after which a child that has not used up its limit is killed too."""


class ChildTooSlow(Exception):
    pass


async def call_in_child(function: Callable[[A], T], argument: A, seconds: float) -> T:
    """The function's result, or `ChildTooSlow`. If it raises, this raises `ChildProcessError`."""
    process = await asyncio.create_subprocess_exec(
        *(sys.executable, "-m", __name__),
        stdin=PIPE,
        stdout=PIPE,
        cwd=Path(__file__).parents[1],
        env={"PATH": os.environ.get("PATH", "")},
    )
    try:
        async with asyncio.timeout(_PATIENCE_SECONDS):
            output, _ = await process.communicate(pickle.dumps((function, argument, seconds)))
    except TimeoutError:
        raise ChildTooSlow from None
    finally:
        if process.returncode is None:
            process.kill()
            await process.wait()
    if process.returncode in (-signal.SIGKILL, -signal.SIGXCPU):
        raise ChildTooSlow
    if process.returncode:
        raise ChildProcessError(f"{function.__name__} ended with status {process.returncode}")
    result: T = pickle.loads(output)
    return result


def _answer() -> None:
    os.nice(5)
    # openpyxl loads NumPy if it can, which on some processors ends the process.
    sys.modules["numpy"] = None  # type: ignore[assignment]
    function, argument, seconds = pickle.load(sys.stdin.buffer)
    limit = math.ceil(time.process_time() + seconds)
    resource.setrlimit(resource.RLIMIT_CPU, (limit, limit))
    pickle.dump(function(argument), sys.stdout.buffer)


if __name__ == "__main__":
    _answer()
