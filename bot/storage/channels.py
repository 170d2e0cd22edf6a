"""Redis channels: word to every worker that something has changed, and listening for it."""

import asyncio
from collections.abc import Callable, Sequence
from contextlib import suppress

from redis import RedisError
from redis.asyncio import Redis

from bot.storage.store import Transaction


def announce(tx: Transaction, subject: str) -> None:
    """Tell every worker that a match, a tournament or what a person is shown has changed."""
    tx.announced.add(subject)


async def listen(
    redis: Redis,
    channels: Sequence[str],
    on_message: Callable[[str], None],
    on_subscribed: Callable[[], None],
) -> None:
    """Run until cancelled. `on_subscribed` is called after each connection, the first included."""
    while True:
        with suppress(RedisError):
            async with redis.pubsub() as subscription:
                await subscription.subscribe(*channels)
                while True:
                    match await subscription.get_message(timeout=None):
                        case {"type": "subscribe", "data": 1}:
                            on_subscribed()
                        case {"type": "message", "data": bytes(message)}:
                            on_message(message.decode())
        await asyncio.sleep(1)
