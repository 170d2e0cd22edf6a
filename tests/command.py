"""The installed `nardy` command as a process."""

import asyncio
import os
import subprocess
import sys
from contextlib import asynccontextmanager
from pathlib import Path

NARDY = Path(sys.executable).with_name("nardy")
EXAMPLE_CLUB = Path(__file__).parents[1] / "bot" / "club" / "example.toml"
PATIENCE = 180
"""Seconds after which a wait counts as a hang. No test expects anything to take a certain time."""
UNPACED = {f"NARDY_{scope}_RATE": "600000" for scope in ("PRIVATE", "GROUP", "GLOBAL")}
UNHURRIED = {"NARDY_DELAY": "60"}


@asynccontextmanager
async def launcher(folder):
    """Starts commands in the folder with no inherited settings, and kills what is left of them."""
    started = []

    async def start(*command, **variables):
        process = await asyncio.create_subprocess_exec(
            *command,
            cwd=folder,
            env={"PATH": os.environ["PATH"], **UNPACED, **UNHURRIED, **variables},
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
        )
        started.append(process)
        return process

    try:
        yield start
    finally:
        for process in started:
            if process.returncode is None:
                process.kill()
                await process.wait()


async def output(process):
    return (await asyncio.wait_for(process.communicate(), PATIENCE))[0].decode()


async def complaint(process):
    """The only line that a process prints before it gives up."""
    [line] = (await output(process)).splitlines()
    assert process.returncode == 1
    return line
