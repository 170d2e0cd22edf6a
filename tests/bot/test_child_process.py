"""The limits within which engines, files and backups run."""

import asyncio
import os
import resource
import sys
from asyncio.subprocess import PIPE

import pytest

from bot.child_process import MOST_MEGABYTES, ChildFailed, ChildTooSlow, Pool, call_in_child
from tests.command import PATIENCE

pytestmark = pytest.mark.usefixtures("no_real_time_limits")


async def test_a_child_cannot_take_more_memory_than_its_limit():
    most, _ = await call_in_child(resource.getrlimit, resource.RLIMIT_DATA, seconds=PATIENCE)
    assert most == MOST_MEGABYTES << 20
    if sys.platform == "linux":  # macOS does not enforce it
        with pytest.raises(ChildFailed, match="MemoryError"):
            await call_in_child(bytearray, most, seconds=PATIENCE)


async def test_a_child_that_uses_up_its_time_is_replaced():
    pool = Pool()
    first = await pool.call(os.getpid, seconds=PATIENCE)
    assert await pool.call(os.getpid, seconds=PATIENCE) == first
    with pytest.raises(ChildTooSlow):
        await pool.call(exec, "while True: pass", seconds=0.01)
    assert await pool.call(os.getpid, seconds=PATIENCE) != first
    await pool.close()


async def test_a_child_is_given_none_of_the_settings(monkeypatch):
    monkeypatch.setenv("BOT_TOKEN", "1:secret")
    assert await call_in_child(os.getenv, "BOT_TOKEN", seconds=PATIENCE) is None


async def test_a_busy_child_ends_when_its_worker_is_killed():
    worker = """
import asyncio
from bot.child_process import call_in_child
asyncio.run(call_in_child(exec, "print('busy', flush=True)\\nwhile True: pass", seconds=9999))
"""
    parent = await asyncio.create_subprocess_exec(sys.executable, "-c", worker, stderr=PIPE)
    async with asyncio.timeout(PATIENCE):
        assert await parent.stderr.readline() == b"busy\n"
        parent.kill()
        assert await parent.stderr.read() == b""  # the child holds this pipe while it lives
        await parent.wait()
