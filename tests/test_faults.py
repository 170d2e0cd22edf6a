"""A small version of the fault run, with real processes and the real clock."""

import subprocess
import sys
from pathlib import Path

from tests.command import PATIENCE

SMALL = "--matches 8 --entrants 0 --subscribers 40 --workers 2 --stall 2 --delay 60 --unpaced"


def fault_run(options):
    script = Path(__file__).parents[1] / "benchmarks/faults.py"
    command = [sys.executable, script, *f"{SMALL} {options}".split()]
    return subprocess.run(command, capture_output=True, text=True, timeout=2 * PATIENCE)


def test_the_players_notice_nothing():
    run = fault_run(f"--every 2 --kills 2 --patience {PATIENCE}")
    assert run.returncode == 0, run.stdout + run.stderr
    assert "worker killed" in run.stdout and "Redis killed" in run.stdout


def test_the_run_fails_without_a_guard():
    run = fault_run(
        "--without retries --calls 3 --subscribers 0 --workers 1 --every 600 --patience 3"
    )
    assert run.returncode == 1 and "match stuck" in run.stdout, run.stdout + run.stderr
