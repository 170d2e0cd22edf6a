"""Versioned records in Redis, changed by compare-and-set transactions."""

import asyncio
from collections import defaultdict
from collections.abc import Awaitable, Callable, Sequence
from datetime import timedelta
from typing import Any, ClassVar, TypeAlias, TypeVar

from pydantic import BaseModel, ConfigDict, field_validator
from redis import exceptions
from redis.asyncio import BlockingConnectionPool, Redis

from bot.startup import StartupError
from bot.timekeeping import Time

Word: TypeAlias = str | bytes | int | float
REDIS_AWAY = (exceptions.ConnectionError, exceptions.TimeoutError)

# KEYS were read and ARGV begins with what they held. Commands follow, each after its length.
_COMMIT = """
for i, key in ipairs(KEYS) do
  if (redis.call('GET', key) or '') ~= ARGV[i] then return 0 end
end
local at = #KEYS + 1
while at <= #ARGV do
  local last = at + tonumber(ARGV[at])
  redis.call(unpack(ARGV, at + 1, last))
  at = last + 1
end
return 1
"""


class NewerFormat(Exception):
    """Not a ValueError, which would pass for damaged data and have it thrown away."""


class Versioned(BaseModel):
    """Anything kept in Redis. A subclass whose format changes raises the default of `format`."""

    # An error must not quote the input, which may hold a dice seed.
    model_config = ConfigDict(hide_input_in_errors=True)

    format: int = 1

    @field_validator("format")
    @classmethod
    def _known_format(cls, stored: int) -> int:
        if stored > cls.model_fields["format"].default:
            raise NewerFormat(f"{cls.__name__} of format {stored} was written by a newer release")
        return stored


class Record(Versioned):
    kind: ClassVar[str]
    id: str | int

    @classmethod
    def key(cls, record_id: str | int) -> str:
        return f"{cls.kind}:{record_id}"


R = TypeVar("R", bound=Record)
T = TypeVar("T")


class Transaction:
    """Writes are buffered, and take effect together only if nothing read has changed."""

    def __init__(self, redis: Redis, time: Time) -> None:
        self.redis = redis
        """For reads that the outcome need not be guarded against."""
        self.now = time.now()
        self.guards: dict[str, bytes] = {}
        self.signals: set[str] = set()
        self._records: dict[str, Any] = {}
        self._saved: dict[str, tuple[Record, timedelta | None]] = {}
        self._commands: list[tuple[Word, ...]] = []

    async def read(self, key: str) -> bytes:
        """The guarded value of a key, empty if there is none."""
        if key not in self.guards:
            self.guards[key] = await self.fetch("GET", key) or b""
        return self.guards[key]

    async def read_ahead(self, *keys: str) -> None:
        """Guard several keys in one round trip."""
        if unread := [key for key in keys if key not in self.guards]:
            values = await self.fetch("MGET", *unread)
            self.guards |= {key: raw or b"" for key, raw in zip(unread, values, strict=True)}

    async def fetch(self, *command: Word) -> Any:
        return await self.redis.execute_command(*command)  # type: ignore[no-untyped-call]

    async def load(self, cls: type[R], record_id: str | int) -> R | None:
        """Loading a record twice gives the same object."""
        key = cls.key(record_id)
        if key not in self._records:
            raw = await self.read(key)
            self._records[key] = cls.model_validate_json(raw) if raw else None
        record: R | None = self._records[key]
        return record

    async def load_all(self, cls: type[R], record_ids: Sequence[str | int]) -> list[R]:
        """Those that exist, in order, in one round trip."""
        await self.read_ahead(*map(cls.key, record_ids))
        return [record for each in record_ids if (record := await self.load(cls, each))]

    async def load_or_new(self, cls: type[R], record_id: str | int) -> R:
        record = await self.load(cls, record_id) or cls(id=record_id)
        self._records[cls.key(record_id)] = record
        return record

    def save(self, record: Record, keep: timedelta | None = None) -> None:
        """Write the record as it stands at the commit, for ever unless `keep` is given."""
        self._records[record.key(record.id)] = record
        self._saved[record.key(record.id)] = (record, keep)

    def delete(self, record: Record) -> None:
        self.erase(type(record), record.id)

    def erase(self, cls: type[Record], record_id: str | int) -> None:
        key = cls.key(record_id)
        self._records[key] = None
        self._saved.pop(key, None)
        self.command("DEL", key)

    def command(self, *words: Word, signal: str | None = None) -> None:
        """`signal` names the loop of this process that should wake after the commit."""
        self._commands.append(words)
        if signal:
            self.signals.add(signal)

    def roll_back(self) -> None:
        """Forget every change made so far. What was read stays guarded."""
        self._records.clear()
        self._saved.clear()
        self._commands.clear()

    def writes(self) -> list[tuple[Word, ...]]:
        return self._commands + [
            ("SET", key, record.model_dump_json(), *(("EX", _seconds(keep)) if keep else ()))
            for key, (record, keep) in self._saved.items()
        ]


class Store:
    def __init__(self, redis: Redis, time: Time) -> None:
        self.redis = redis
        self.time = time
        self.signals: defaultdict[str, asyncio.Event] = defaultdict(asyncio.Event)
        self._commit = redis.register_script(_COMMIT)

    async def transact(self, work: Callable[[Transaction], Awaitable[T]]) -> T:
        """Run `work` again until it commits. It must have no effect outside the transaction."""
        while True:
            tx = Transaction(self.redis, self.time)
            try:
                outcome = await work(tx)
                if await self._try_commit(tx):
                    return outcome
            except REDIS_AWAY:
                await self.time.wait(self.time.now() + timedelta(seconds=1))

    async def _try_commit(self, tx: Transaction) -> bool:
        words = [word for command in tx.writes() for word in (len(command), *command)]
        if words and not await self._commit([*tx.guards], [*tx.guards.values(), *words]):
            return False
        for signal in tx.signals:
            self.signals[signal].set()
        return True


def connect(url: str) -> Redis:
    pool = BlockingConnectionPool.from_url(
        url, max_connections=32, timeout=None, socket_connect_timeout=3, socket_timeout=5
    )
    return Redis.from_pool(pool)


async def check_redis(redis: Redis) -> None:
    try:
        await redis.ping()
    except exceptions.RedisError as error:
        cause = str(error).rstrip(".")
        raise StartupError(f"Cannot use Redis ({cause}): check REDIS_URL.") from None


def _seconds(span: timedelta) -> int:
    return max(round(span.total_seconds()), 1)
