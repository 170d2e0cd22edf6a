"""Having Redis rewrite its append-only file, which otherwise keeps all that was ever written."""

import asyncio
import logging
from typing import Any

from redis import ResponseError
from redis.asyncio import Redis

from bot.storage.jobs import Job, Task
from bot.storage.store import Transaction
from bot.timekeeping import from_millis, to_millis

log = logging.getLogger(__name__)

_SETTLE_MILLIS = 10_000
"""Time for the updates and messages that still name an erased person to leave their queues."""
_EVERY_MILLIS = 20_000
"""Requests within one such span share a rewrite."""
_POLL_SECONDS = 0.05


def request(tx: Transaction) -> None:
    """Have what this transaction deletes taken off Redis's disk, in 10 to 30 s."""
    due = ((to_millis(tx.now) + _SETTLE_MILLIS) // _EVERY_MILLIS + 1) * _EVERY_MILLIS
    Job.PURGE.post(tx, str(due), from_millis(due))


async def plan(tx: Transaction, _: str) -> Task:
    return Task(lambda _: _rewrite(tx.store.redis))


async def _rewrite(redis: Redis) -> None:
    try:
        # A rewrite that is under way may have begun before the deletion.
        if (await _when_idle(redis))["aof_enabled"]:
            await redis.bgrewriteaof()
            if (await _when_idle(redis))["aof_last_bgrewrite_status"] != "ok":
                raise OSError("Redis could not rewrite its append-only file: check its disk")
    except ResponseError as refusal:
        if "in progress" in str(refusal):
            await _rewrite(redis)
        else:
            log.warning("Erased data stays on Redis's disk, since it refuses: %s", refusal)


async def _when_idle(redis: Redis) -> Any:
    """What Redis says of its files, once it is not rewriting them."""
    while True:
        state = await redis.info("persistence")
        if not (state["aof_rewrite_in_progress"] or state["aof_rewrite_scheduled"]):
            return state
        await asyncio.sleep(_POLL_SECONDS)
