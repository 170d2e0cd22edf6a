"""Whether a Redis can serve the bot, in words that tell the operator what to do."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from redis import exceptions
from redis.asyncio import Redis

from bot.errors import StartupError
from bot.storage.store import Store, connect
from bot.timekeeping import Time

PROBE = "probe"

_PATIENCE_SECONDS = 5


async def check_redis(redis: Redis) -> None:
    try:
        async with asyncio.timeout(_PATIENCE_SECONDS):
            await redis.ping()
    except (exceptions.RedisError, TimeoutError) as error:
        cause = str(error).rstrip(".") or "no answer"
        raise StartupError(f"Cannot use Redis ({cause}): start it, or check REDIS_URL.") from None


async def check_writing(redis: Redis) -> None:
    """Check that Redis takes writes. One that is full or read-only still answers a ping."""
    try:
        async with asyncio.timeout(_PATIENCE_SECONDS):
            await redis.set(PROBE, "", px=1000)
            await redis.delete(PROBE)
    except TimeoutError:
        raise StartupError("Redis does not answer a write: check its disk.") from None
    except exceptions.OutOfMemoryError:
        raise StartupError("Redis is full: raise its maxmemory, or give it more memory.") from None
    except exceptions.ReadOnlyError:
        raise StartupError("Redis is a read-only replica: point REDIS_URL at its master.") from None
    except exceptions.ResponseError as error:
        raise StartupError(f"Redis refuses to write: {str(error).rstrip('.')}.") from None


async def check_version(redis: Redis) -> None:
    """Check for the newest command that the bot needs. A host may hide the version number."""
    try:
        async with asyncio.timeout(_PATIENCE_SECONDS):
            await redis.xautoclaim(PROBE + ":stream", "none", "none", 0)
    except exceptions.ResponseError as error:
        if "unknown command" in str(error).lower():
            raise StartupError(
                "This Redis is too old: the bot needs 6.2 or newer, and Ubuntu 22.04 ships 6.0. "
                "Install it from packages.redis.io or conda-forge, or use docker compose. "
                "nardy backup can still save what it holds."
            ) from None
    except (exceptions.RedisError, TimeoutError):
        raise StartupError("Redis stopped answering: check it, and start the bot again.") from None


@asynccontextmanager
async def open_store(url: str, time: Time) -> AsyncIterator[Store]:
    """A store for one of the operator's commands."""
    async with connect(url) as redis:
        await check_redis(redis)
        store = Store(redis, time)
        try:
            yield store
        finally:
            await store.pipeline.close()
