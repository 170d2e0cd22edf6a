"""The Redis stream of waiting updates, which all workers read as one consumer group."""

from collections.abc import Collection
from datetime import datetime, timedelta
from secrets import token_hex
from typing import Any, NamedTuple

from pydantic import BaseModel
from redis import ResponseError

from bot.storage import channels
from bot.storage.store import Store, Transaction
from bot.timekeeping import Stopwatch

KEY = "inbox"
SIGNAL = "inbox"

_GROUP = "workers"
_WAKE_CHANNEL = "inbox:bell"
_ABANDONED_MILLIS = 5000
_DEPARTED_MILLIS = 3_600_000
_SWEEP_EVERY = timedelta(seconds=1)
_NO_GROUP = ("NOGROUP", "key to exist", "no such key")


class Entry(NamedTuple):
    id: str
    raw: bytes


class _Stamp(BaseModel):
    """An entry's time of arrival, which it has in every format, and its sender if it names one."""

    at: datetime
    sender: str = ""


def add(tx: Transaction, raw: str) -> None:
    tx.command("XADD", KEY, "*", "arrival", raw, signal=SIGNAL)


def remove(tx: Transaction, entry: Entry) -> None:
    tx.command("XACK", KEY, _GROUP, entry.id)
    tx.command("XDEL", KEY, entry.id)


async def oldest(tx: Transaction) -> Entry | None:
    return next(iter(_entries(await tx.fetch("XRANGE", KEY, "-", "+", "COUNT", 1))), None)


async def oldest_waiting(tx: Transaction) -> datetime | None:
    """When the oldest update that has not been handled reached us."""
    entry = await oldest(tx)
    return _Stamp.model_validate_json(entry.raw).at if entry else None


async def waiting_since(tx: Transaction, moment: datetime, senders: Collection[int] | None) -> bool:
    """Whether an update that came by that moment is waiting: from those senders, or from anyone."""
    start, count = "-", 1
    while entries := _entries(await tx.fetch("XRANGE", KEY, start, "+", "COUNT", count)):
        for entry in entries:
            stamp = _Stamp.model_validate_json(entry.raw)
            if stamp.at > moment:
                return False
            if senders is None or not stamp.sender or int(stamp.sender) in senders:
                return True
        start, count = f"({entries[-1].id}", 200
    return False


class Consumer:
    def __init__(self, store: Store) -> None:
        self._store, self._call = store, store.pipeline.call
        self._name = token_hex(4)
        self._swept: Stopwatch | None = None

    async def take(self, fresh: int, abandoned: int) -> list[Entry]:
        """Claim up to so many new and abandoned entries. The abandoned come first, being older."""
        while True:
            try:
                entries = await self._claim_abandoned(abandoned)
                return entries + await self._read(fresh - len(entries))
            except ResponseError as error:
                if not any(sign in str(error) for sign in _NO_GROUP):
                    raise
            try:
                await self._call("XGROUP", "CREATE", KEY, _GROUP, 0, "MKSTREAM")
            except ResponseError as error:
                if "BUSYGROUP" not in str(error):
                    raise

    async def ring(self) -> None:
        """Tell the other workers that this one has more than it can take."""
        await self._call("PUBLISH", _WAKE_CHANNEL, "")

    async def listen(self) -> None:
        """Wake this worker's inbox whenever another worker rings."""
        wake = self._store.signals[SIGNAL].set
        await channels.listen(self._store.redis, [_WAKE_CHANNEL], lambda _: wake(), wake)

    async def _read(self, room: int) -> list[Entry]:
        if room <= 0:
            return []
        streams = await self._call(
            "XREADGROUP", "GROUP", _GROUP, self._name, "COUNT", room, "STREAMS", KEY, ">"
        )
        return _entries(streams[0][1]) if streams else []

    async def _claim_abandoned(self, room: int) -> list[Entry]:
        """Take over what a dead worker had begun. If it is alive after all, only a read is
        repeated."""
        if self._swept and self._swept.elapsed() < _SWEEP_EVERY:
            return []
        # After a start or an interruption there is no telling how long an entry has been idle.
        idle = _ABANDONED_MILLIS if self._swept and not self._swept.interrupted() else 0
        if self._swept is None:
            await self._forget_departed()
        began = Stopwatch(self._store.time)
        found = await self._call("XAUTOCLAIM", KEY, _GROUP, self._name, idle, "0-0", "COUNT", room)
        self._swept = began
        return _entries(found[1])

    async def _forget_departed(self) -> None:
        for words in await self._call("XINFO", "CONSUMERS", KEY, _GROUP):
            consumer = dict(zip(words[::2], words[1::2], strict=True))
            if not consumer[b"pending"] and consumer[b"idle"] > _DEPARTED_MILLIS:
                await self._call("XGROUP", "DELCONSUMER", KEY, _GROUP, consumer[b"name"])


def _entries(reply: list[Any]) -> list[Entry]:
    """The entries of a reply, without the blanks that older servers leave for deleted ones."""
    return [Entry(each[0].decode(), each[1][1]) for each in reply if each and each[1]]
