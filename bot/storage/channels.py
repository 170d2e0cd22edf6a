"""Listening to a Redis channel, across lost connections."""

import asyncio
from collections.abc import Callable
from contextlib import suppress

from redis import RedisError
from redis.asyncio import Redis


async def listen(
    redis: Redis, channel: str, on_message: Callable[[str], None], on_subscribed: Callable[[], None]
) -> None:
    """Run until cancelled. `on_subscribed` is called after each connection, the first included."""
    while True:
        with suppress(RedisError):
            async with redis.pubsub() as subscription:
                await subscription.subscribe(channel)
                while True:
                    match await subscription.get_message(timeout=1):
                        case {"type": "subscribe"}:
                            on_subscribed()
                        case {"type": "message", "data": bytes(message)}:
                            on_message(message.decode())
        await asyncio.sleep(1)
