"""Lua scripts on connections of their own.

Nearly all of a turn's calls to Redis are scripts. The client's general road costs several times as
much as this one: a locked pool, a retry policy, and each argument encoded by itself.
"""

import asyncio
import json
from hashlib import sha1
from typing import Any

from redis import exceptions
from redis.asyncio import Redis
from redis.asyncio.connection import AbstractConnection

_MOST_CONNECTIONS = 16
_PATIENCE_SECONDS = 5


class Scripts:
    def __init__(self, redis: Redis) -> None:
        self._pool = redis.connection_pool
        self._idle: list[AbstractConnection] = []
        self._room = asyncio.Semaphore(_MOST_CONNECTIONS)
        self._digests: dict[str, bytes] = {}

    async def run(self, script: str, argument: object) -> Any:
        """The script finds `argument` in ARGV[1], as JSON."""
        if (digest := self._digests.get(script)) is None:
            digest = self._digests[script] = sha1(script.encode()).hexdigest().encode()
        packed = json.dumps(argument, ensure_ascii=False).encode(errors="replace")
        try:
            return await self._call(b"EVALSHA", digest, b"0", packed)
        except exceptions.NoScriptError:
            return await self._call(b"EVAL", script.encode(), b"0", packed)

    async def close(self) -> None:
        while self._idle:
            await self._idle.pop().disconnect(nowait=True)

    async def _call(self, *words: bytes) -> Any:
        request = b"*%d\r\n" % len(words) + b"".join(b"$%d\r\n%b\r\n" % (len(w), w) for w in words)
        async with self._room:
            connection = self._idle.pop() if self._idle else self._connection()
            try:
                async with asyncio.timeout(_PATIENCE_SECONDS):
                    await connection.send_packed_command([request], check_health=False)
                    return await connection.read_response()
            except TimeoutError:
                raise exceptions.TimeoutError("Redis did not answer") from None
            finally:
                # One that failed has been closed, and opens again when it is next used.
                self._idle.append(connection)

    def _connection(self) -> AbstractConnection:
        settings: dict[str, Any] = self._pool.connection_kwargs | {"socket_timeout": None}
        connection: AbstractConnection = self._pool.connection_class(**settings)
        return connection
