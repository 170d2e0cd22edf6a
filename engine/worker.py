"""`python -m engine.worker`: answers pickled requests on standard input until that is closed."""

import os
import pickle
import signal
import struct
import sys
import traceback
from contextlib import suppress
from importlib import import_module
from typing import Any, NamedTuple

LENGTH = struct.Struct("!I")


class Request(NamedTuple):
    function: str
    """The function to call, as `module.name` within `engine`, so that the caller need not import
    it."""
    arguments: tuple[Any, ...]


def framed(message: object) -> bytes:
    pickled = pickle.dumps(message)
    return LENGTH.pack(len(pickled)) + pickled


def serve() -> None:
    """Answer requests. An answer is a pair: whether it worked, and the result or the traceback."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    os.nice(5)
    # Whatever a native library prints must not land among the answers.
    answers = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)
    while header := sys.stdin.buffer.read(LENGTH.size):
        function, arguments = pickle.loads(sys.stdin.buffer.read(*LENGTH.unpack(header)))
        module, _, name = function.rpartition(".")
        try:
            answer = True, getattr(import_module(f"engine.{module}"), name)(*arguments)
        except Exception:
            answer = False, traceback.format_exc()
        answers.write(framed(answer))
        answers.flush()


if __name__ == "__main__":
    with suppress(BrokenPipeError):
        serve()
