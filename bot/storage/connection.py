"""A worker's connection to Redis.

Calls that are made at the same moment travel together, and so share one round trip and one write
to Redis's disk. They run in the order in which they were made.
"""

import asyncio
from functools import cache
from hashlib import sha1
from typing import Any, NamedTuple, TypeAlias

from hiredis import pack_command
from redis import exceptions
from redis.asyncio import Redis
from redis.asyncio.connection import AbstractConnection

Word: TypeAlias = str | int | float

LINGER_SECONDS = 0.1
_PATIENCE_SECONDS = 5


class _Call(NamedTuple):
    request: bytes
    reply: asyncio.Future[Any]


class BatchingConnection:
    def __init__(self, redis: Redis) -> None:
        pool = redis.connection_pool
        settings: dict[str, Any] = pool.connection_kwargs | {"socket_timeout": None}
        settings |= {"protocol": 2, "maint_notifications_config": None}
        self._connection: AbstractConnection = pool.connection_class(**settings)
        self._waiting: list[_Call] = []
        self._sender: asyncio.Task[None] | None = None
        self._lingering: asyncio.TimerHandle | None = None
        self._loaded: set[str] = set()

    def call(self, *words: Word | bytes, urgent: bool = True) -> asyncio.Future[Any]:
        """Queue a command. The reply is as RESP2 gives it, without the client's conversions.

        One that is not `urgent` goes with the next that is, or else after a moment.
        """
        request = pack_command(words)  # type: ignore[arg-type]
        call = _Call(request, asyncio.get_running_loop().create_future())
        self._waiting.append(call)
        if urgent or not LINGER_SECONDS:
            self._send()
        elif self._lingering is None:
            self._lingering = asyncio.get_running_loop().call_later(LINGER_SECONDS, self._send)
        return call.reply

    def _send(self) -> None:
        if self._lingering:
            self._lingering.cancel()
            self._lingering = None
        if self._sender is None or self._sender.done():
            self._sender = asyncio.create_task(self._send_all())

    async def run(self, script: str, *arguments: Word | bytes, urgent: bool = True) -> Any:
        """Run a Lua script. The first run sends its text, since a retry would break the order."""
        if script in self._loaded:
            try:
                return await self.call("EVALSHA", _digest(script), 0, *arguments, urgent=urgent)
            except exceptions.NoScriptError:
                self._loaded.clear()
        reply = await self.call("EVAL", script, 0, *arguments)
        self._loaded.add(script)
        return reply

    async def close(self) -> None:
        if self._lingering:
            self._lingering.cancel()
        if self._sender:
            self._sender.cancel()
            await asyncio.wait([self._sender])
        for call in self._waiting:
            call.reply.cancel()
        await self._connection.disconnect(nowait=True)

    async def _send_all(self) -> None:
        while batch := [call for call in self._waiting if not call.reply.done()]:
            self._waiting = []
            try:
                async with asyncio.timeout(_PATIENCE_SECONDS):
                    await self._exchange(batch)
            except TimeoutError:
                await self._fail(batch, exceptions.TimeoutError("Redis did not answer"))
            except Exception as error:
                await self._fail(batch, error)
            finally:
                for call in batch:
                    call.reply.cancel()

    async def _exchange(self, batch: list[_Call]) -> None:
        requests = b"".join(call.request for call in batch)
        await self._connection.send_packed_command([requests], check_health=False)
        for _, reply in batch:
            try:
                answer = await self._connection.read_response()
            except exceptions.ResponseError as refusal:
                if not reply.done():
                    reply.set_exception(refusal)
            else:
                if not reply.done():
                    reply.set_result(answer)

    async def _fail(self, batch: list[_Call], error: Exception) -> None:
        """Fail a batch and disconnect, lest its late replies be taken for the next batch's."""
        self._loaded.clear()
        for _, reply in batch:
            if not reply.done():
                reply.set_exception(error)
        await self._connection.disconnect(nowait=True)


@cache
def _digest(script: str) -> str:
    return sha1(script.encode()).hexdigest()
