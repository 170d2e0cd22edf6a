"""Asking the engines, and whether each game's engine runs on this machine at all."""

import asyncio
import logging
import signal
from collections.abc import Awaitable, Callable
from functools import cache
from typing import Any

from bot.child_process import ChildFailed, Pool, call_in_child
from bot.locales import Translator
from bot.storage import Task, Transaction
from rules import Variant

log = logging.getLogger(__name__)

_THINKING_SECONDS = 30


def engine_task(
    done: Callable[[Transaction, Any], Awaitable[None]], function: str, *values: object
) -> Task:
    """A call of a function of `engine`, named `module:name`. If it fails, `done` gets None."""

    async def run(pool: Pool) -> Any:
        try:
            return await pool.call(f"engine.{function}", *values, seconds=_THINKING_SECONDS)
        except (ChildFailed, OSError) as failure:
            log.error("The engine failed on %s: %s", function, failure)
            return None

    return Task(run, done)


def require_engine(tr: Translator, variant: Variant) -> None:
    if numpy_problem():
        raise tr.refusal(
            "On this server the computer cannot play, analyse or set puzzles. "
            "You can still play people: /play"
        )
    if engine_problem(variant):
        raise tr.refusal(
            "On this server the computer cannot play or analyse short nardy. "
            "Try long nardy or sprint, or play a friend."
        )


def engine_problem(variant: Variant) -> str:
    """Why the engine cannot run, or empty. All need NumPy, and short nardy's has native code."""
    return numpy_problem() or (_short_problem() if variant is Variant.SHORT else "")


@cache
def numpy_problem() -> str:
    return _try_numpy()


@cache
def _short_problem() -> str:
    return try_engine(Variant.SHORT)


def try_engine(variant: Variant) -> str:
    """Have the engine judge a position. Returns what went wrong and what to do, or empty."""
    problem = _try("AVX2", "engine.trial:judge_start", variant)
    return problem and (_try_numpy() or problem)


def _try_numpy() -> str:
    return _try("x86-64-v2, which NumPy needs", "numpy:ndim", 0)


def _try(needed: str, function: str, value: object) -> str:
    """Make a call, from outside any event loop. `needed` is what its code asks of a processor."""
    try:
        asyncio.run(call_in_child(function, value, seconds=_THINKING_SECONDS, numpy=True))
    except ChildFailed as failure:
        if failure.status == -signal.SIGILL or "baseline optimizations" in str(failure):
            advice = "on a virtual server, ask for the host's CPU type"
            return f"this processor lacks {needed}; {advice}"
        if "No module named 'bgsage'" in str(failure):
            return 'bgsage is not installed; with a C++ compiler, pip install ".[short]" builds it'
        return str(failure).strip().rpartition("\n")[2]
    return ""
