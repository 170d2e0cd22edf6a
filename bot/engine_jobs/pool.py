"""The processes that the engines run in. One that crashes or hangs is replaced."""

import asyncio
import os
import pickle
import sys
from asyncio.subprocess import PIPE, Process
from contextlib import suppress
from pathlib import Path
from typing import Any

import engine
from engine.worker import LENGTH, Request, framed

_PATIENCE_SECONDS = 30


class EngineFailure(Exception):
    pass


class Pool:
    """Engine processes. One is started when none is idle, so there are as many as callers at
    once."""

    def __init__(self) -> None:
        self.idle: list[Process] = []

    async def ask(self, request: Request) -> Any:
        process = None
        try:
            self.idle = [each for each in self.idle if each.returncode is None]
            process = self.idle.pop() if self.idle else await _start()
            async with asyncio.timeout(_PATIENCE_SECONDS):
                worked, result = await _exchange(process, request)
            self.idle.append(process)
            process = None
        except (OSError, EOFError, TimeoutError) as error:
            raise EngineFailure(f"its process died or hung ({type(error).__name__})") from None
        finally:
            if process:
                await _stop(process)
        if not worked:
            raise EngineFailure(result)
        return result

    async def close(self) -> None:
        while self.idle:
            await _stop(self.idle.pop())


async def _start() -> Process:
    # It is given none of the bot's settings, and one thread.
    kept = {name: os.environ[name] for name in ("PATH", "LD_LIBRARY_PATH") if name in os.environ}
    return await asyncio.create_subprocess_exec(
        *(sys.executable, "-m", "engine.worker"),
        stdin=PIPE,
        stdout=PIPE,
        cwd=Path(engine.__file__).parents[1],
        env=kept | {"OPENBLAS_NUM_THREADS": "1", "OMP_NUM_THREADS": "1"},
    )


async def _exchange(process: Process, request: Request) -> Any:
    assert process.stdin and process.stdout
    process.stdin.write(framed(tuple(request)))
    await process.stdin.drain()
    (size,) = LENGTH.unpack(await process.stdout.readexactly(LENGTH.size))
    return pickle.loads(await process.stdout.readexactly(size))


async def _stop(process: Process) -> None:
    with suppress(ProcessLookupError):
        process.kill()
    await process.communicate()
