"""Whether each game's engine runs on this machine, found by trying it in a process of its own."""

import signal
import subprocess
import sys
from functools import cache
from pathlib import Path

import engine
from rules import Variant

_PATIENCE_SECONDS = 60


def engine_problem(variant: Variant) -> str:
    """Why the engine cannot run, or empty. All need NumPy, and short nardy's has native code."""
    return numpy_problem() or (_short_problem() if variant is Variant.SHORT else "")


@cache
def numpy_problem() -> str:
    return _try_numpy()


def try_engine(variant: Variant) -> str:
    """Have the engine judge a position. Returns what went wrong and what to do, or empty."""
    problem = _try("AVX2", "-m", "engine.trial", variant)
    return problem and (_try_numpy() or problem)


def _try_numpy() -> str:
    return _try("x86-64-v2, which NumPy needs", "-c", "import numpy")


def _try(needed: str, *arguments: str) -> str:
    """Run Python with those arguments. `needed` is what its native code asks of a processor."""
    try:
        trial = subprocess.run(
            [sys.executable, *arguments],
            cwd=Path(engine.__file__).parents[1],
            capture_output=True,
            text=True,
            timeout=_PATIENCE_SECONDS,
        )
    except subprocess.TimeoutExpired:
        return f"it gave no answer in {_PATIENCE_SECONDS} s"
    if trial.returncode == -signal.SIGILL or "baseline optimizations" in trial.stderr:
        return f"this processor lacks {needed}; on a virtual server, ask for the host's CPU type"
    if "No module named 'bgsage'" in trial.stderr:
        return 'bgsage is not installed; with a C++ compiler, pip install ".[short]" builds it'
    last_line = trial.stderr.strip().rpartition("\n")[2]
    return (last_line or f"it ended with status {trial.returncode}") if trial.returncode else ""


@cache
def _short_problem() -> str:
    return try_engine(Variant.SHORT)
