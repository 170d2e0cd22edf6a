"""Versioned records in Redis, changed by compare-and-set transactions."""

import asyncio
from collections import defaultdict
from collections.abc import Awaitable, Callable, Mapping, Sequence
from datetime import timedelta
from secrets import token_hex
from typing import Any, TypeAlias, TypeVar

from redis import exceptions
from redis.asyncio import BlockingConnectionPool, Redis

from bot.links import Links
from bot.long_loops import with_pauses
from bot.settings import Settings
from bot.storage import commit
from bot.storage.cache import RecordCache
from bot.storage.connection import BatchingConnection, Word
from bot.storage.records import Record
from bot.timekeeping import Stopwatch, Time

REDIS_AWAY = (exceptions.ConnectionError, exceptions.TimeoutError)

R = TypeVar("R", bound=Record)
T = TypeVar("T")
Listener: TypeAlias = Callable[..., Awaitable[None]]
"""Acts on an event within the transaction that emits it, which is its first argument."""
Follower: TypeAlias = Callable[[str, "Transaction | None"], None]
"""Hears that a subject has changed, with the transaction if this worker has just committed it."""


class Transaction:
    """One try at a change. Its writes take effect together, if nothing read has changed."""

    def __init__(self, store: "Store", memory: RecordCache | None = None) -> None:
        self.memory = memory or RecordCache()
        self.first_try = memory is not None
        self.assumed = False
        """Some value was not fetched, so it must be checked even if nothing is written."""
        self.urgent = True
        """If not, the commit may wait a moment, to share another's write to disk."""
        self.has_turn = False
        self.store, self.settings, self.links = store, store.settings, store.links
        self.now = store.time.now()
        self.guards: dict[str, bytes] = {}
        self.signals: set[str] = set()
        self.announced: set[str] = set()
        self._records: dict[str, Any] = {}
        self._saved: dict[str, tuple[Record, timedelta | None]] = {}
        self._commands: list[tuple[Word, ...]] = []

    async def read(self, key: str) -> bytes:
        """Read a key, which is empty if it does not exist. The commit fails if it has changed."""
        if key not in self.guards:
            await self.read_ahead(key)
        return self.guards[key]

    async def read_ahead(self, *keys: str) -> None:
        """Read several keys in one round trip at most, for later calls of `read` and `load`."""
        for key in keys:
            if key not in self.guards and key in self.memory.values:
                self.guards[key], self.assumed = self.memory.values[key], True
        if unread := [key for key in keys if key not in self.guards]:
            values = await self.fetch("MGET", *unread)
            for key, raw in zip(unread, values, strict=True):
                self.guards[key] = raw or b""
                self.store.memory.note(key, raw or b"")

    def expect(self, key: str, raw: bytes = b"") -> None:
        """Say what a key very likely holds, which saves reading it. The commit checks it."""
        if self.first_try and key not in self.guards:
            self.guards[key], self.assumed = raw, True

    async def fetch(self, *command: Word) -> Any:
        """Run a reading command at once. The commit does not check that its answer still holds."""
        return await self.store.pipeline.call(*map(str, command))

    async def load(self, cls: type[R], record_id: str | int) -> R | None:
        """Load a record, or None if there is none. Loading it twice gives the same object."""
        key = cls.key(record_id)
        if key not in self._records:
            raw = await self.read(key)
            self._records[key] = self.store.memory.parsed(cls, key, raw) if raw else None
        record: R | None = self._records[key]
        return record

    async def load_all(self, cls: type[R], record_ids: Sequence[str | int]) -> list[R]:
        """Load those of the records that exist, in order and in one round trip."""
        await self.read_ahead(*map(cls.key, record_ids))
        return [record for each in record_ids if (record := await self.load(cls, each))]

    async def peek_all(self, cls: type[R], record_ids: Sequence[str | int]) -> list[R]:
        """Like `load_all`, for records that are only shown. They are as last committed, and a
        change to one does not fail the commit."""
        values = await self.fetch("MGET", *map(cls.key, record_ids)) if record_ids else []
        return [cls.model_validate_json(raw) async for raw in with_pauses(values, 200) if raw]

    async def peek_every(self, cls: type[R]) -> list[R]:
        """Every record of a kind, as `peek_all` gives them. It looks through all the keys."""
        keys, prefix = await self.fetch("KEYS", cls.key("*")), cls.key("")
        return await self.peek_all(cls, [key.decode().removeprefix(prefix) for key in keys])

    async def wait_for_turn(self) -> None:
        """Wait until no other transaction of this worker that has called this is under way.

        Many that change one large record at once would each be run again for every other.
        """
        if not self.has_turn:
            await self.store.turn.acquire()
            self.has_turn = True

    async def load_or_new(self, cls: type[R], record_id: str | int) -> R:
        record = await self.load(cls, record_id) or cls(id=record_id)
        self._records[cls.key(record_id)] = record
        return record

    def save(self, record: Record, keep: timedelta | None = None) -> None:
        """Write the record as it stands at the commit, for ever unless `keep` is given."""
        self._records[record.key(record.id)] = record
        self._saved[record.key(record.id)] = (record, keep)

    def rewrite(self, record: Record) -> None:
        """Write a stored record as it stands now, and leave its time of expiry as it is."""
        self.command("SET", record.key(record.id), record.model_dump_json(), "XX", "KEEPTTL")

    def delete(self, record: Record) -> None:
        self.erase(type(record), record.id)

    def erase(self, cls: type[Record], record_id: str | int) -> None:
        key = cls.key(record_id)
        self._records[key] = None
        self._saved.pop(key, None)
        self.command("DEL", key)

    def command(self, *words: Word, signal: str | None = None) -> None:
        """Queue a Redis command. `signal` names a worker loop to wake for the work that it adds."""
        self._commands.append(words)
        if signal:
            self.signals.add(signal)

    async def emit(self, event: object, *more: object) -> None:
        """Hand an event to those that `bot.wiring` lists for its kind, in that order."""
        for kind, listener in self.store.listeners:
            if isinstance(event, kind):
                await listener(self, event, *more)

    def saved(self, cls: type[R]) -> list[R]:
        """The records of a kind that this transaction will write."""
        return [record for record, _ in self._saved.values() if isinstance(record, cls)]

    def appended(self, key: str) -> list[str]:
        """What this transaction will add to the end of a list."""
        pushes = (words[2:] for words in self._commands if words[:2] == ("RPUSH", key))
        return [str(value) for values in pushes for value in values]

    def roll_back(self) -> None:
        """Forget every change made so far. What was read stays guarded."""
        self._records.clear()
        self._saved.clear()
        self._commands.clear()
        self.signals.clear()
        self.announced.clear()

    def encode_saved(self) -> dict[str, bytes]:
        encoded = {}
        for key, (record, _) in self._saved.items():
            raw, before = self.store.memory.records.get(key, (b"", None))
            encoded[key] = record.encode(before, raw)
        return encoded

    def writes(self, encoded: Mapping[str, bytes]) -> list[commit.Command]:
        writes: list[commit.Command] = [*self._commands]
        for key, (_, keep) in self._saved.items():
            seconds = _seconds(keep) if keep else None
            writes.append(commit.write(key, self.guards.get(key, b""), encoded[key], seconds))
        if self.announced:
            writes.append(("ANNOUNCE", commit.CHANGES, self.store.own_channel, *self.announced))
        return writes

    def remember(self, encoded: Mapping[str, bytes]) -> None:
        """Put what was read and written into the cache, after the commit."""
        memory = self.store.memory
        for key, raw in self.guards.items():
            memory.note(key, raw)
        for words in self._commands:
            if words[0] == "SET" and words[1] in self.guards:
                memory.note(str(words[1]), str(words[2]).encode())
            elif words[0] in ("SET", "DEL", "INCRBY"):
                memory.forget(str(words[1]))
        for key, raw in encoded.items():
            memory.note(key, raw, self._saved[key][0])


class Store:
    def __init__(self, redis: Redis, time: Time) -> None:
        self.redis, self.time = redis, time
        self.settings, self.links = Settings(), Links()
        self.listeners: Sequence[tuple[type, Listener]] = ()
        self.owners: Mapping[str, Listener] = {}
        """Who hears of a match's end, by the kind of its `Owner`."""
        self.signals: defaultdict[str, asyncio.Event] = defaultdict(asyncio.Event)
        self.memory = RecordCache()
        self.pipeline = BatchingConnection(redis)
        self.turn = asyncio.Lock()
        self.followers: list[Follower] = []
        self.own_channel = f"worker:{token_hex(4)}"
        """It tells this worker's subscription, and its changes, from those of the others."""
        self.longest_quoted: float = commit.LONGEST_QUOTED
        """A longer value that was read is checked by its digest."""
        self.clock_checked: Stopwatch | None = None
        """Runs from when the system clock was last found not to have been set back."""

    async def transact(
        self, work: Callable[[Transaction], Awaitable[T]], read: Mapping[str, bytes] | None = None
    ) -> T:
        """Run `work` again until it commits. It must have no effect outside the transaction.

        `read` is what has just been fetched for it.
        """
        memory: RecordCache | None = self.memory
        while True:
            tx = Transaction(self, memory)
            tx.guards.update(read or ())
            memory = read = None
            try:
                try:
                    outcome = await work(tx)
                except Exception:
                    if await self._was_misled(tx):
                        continue
                    raise
                if await self._try_commit(tx):
                    return outcome
            except REDIS_AWAY:
                await self.time.wait(self.time.now() + timedelta(seconds=1))
            finally:
                if tx.has_turn:
                    self.turn.release()

    async def look(self, work: Callable[[Transaction], Awaitable[T]]) -> T:
        """Run work that only reads, on values fetched afresh. A change meanwhile is no reason to
        run it again, so it suits a reader who will be told of that change."""

        async def afresh(tx: Transaction) -> T:
            tx.memory = RecordCache()
            return await work(tx)

        return await self.transact(afresh)

    async def recall(self, work: Callable[[Transaction], Awaitable[T]]) -> T:
        """Like `look`, on cached values where there are any. They may be out of date."""

        async def unchecked(tx: Transaction) -> T:
            outcome, tx.assumed = await work(tx), False
            return outcome

        return await self.transact(unchecked)

    async def _was_misled(self, tx: Transaction) -> bool:
        """Whether work that failed had been given a cached value that is out of date."""
        tx.roll_back()
        return tx.assumed and not await self._try_commit(tx)

    async def _try_commit(self, tx: Transaction) -> bool:
        encoded = tx.encode_saved()
        if (writes := tx.writes(encoded)) or tx.assumed:
            words = commit.arguments(tx.guards, writes, self.longest_quoted)
            # Woken now, a loop puts its claim right behind the commit, in the same round trip.
            for signal in tx.signals:
                self.signals[signal].set()
            try:
                if not await self.pipeline.run(commit.SCRIPT, *words, urgent=tx.urgent):
                    return False
            except BaseException:  # it may have gone through all the same
                self._tell_followers(tx.announced, None)
                raise
            tx.remember(encoded)
            self._tell_followers(tx.announced, tx)
        return True

    def _tell_followers(self, subjects: set[str], committed: Transaction | None) -> None:
        for subject in subjects:
            for follower in self.followers:
                follower(subject, committed)


def connect(url: str) -> Redis:
    """A client with no time limit on replies: callers set theirs with `asyncio.timeout`.

    On Python 3.11 the client's own limit can swallow a cancellation, and the bot would not stop.
    """
    pool = BlockingConnectionPool.from_url(
        url, max_connections=32, timeout=None, socket_connect_timeout=3, socket_timeout=None
    )
    return Redis.from_pool(pool)


def _seconds(span: timedelta) -> int:
    return max(round(span.total_seconds()), 1)
