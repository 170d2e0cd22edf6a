"""A backup is all of Redis as gzipped JSON lines, which any version of Redis can take back."""

import gzip
import os
import sys
import zlib
from collections.abc import AsyncIterator, Iterator
from contextlib import contextmanager, suppress
from datetime import datetime, timedelta
from itertools import islice
from pathlib import Path
from typing import Any, BinaryIO, Literal, NamedTuple

from pydantic import BaseModel, ConfigDict
from redis.asyncio import Redis

from bot.errors import StartupError
from bot.ops.redis_checks import PROBE, check_writing
from bot.storage.leadership import KEY as LEADER
from bot.storage.records import NewerFormat, Versioned
from bot.storage.timers import AFTER_OLD_BACKUP
from bot.storage.timers import KEY as TIMERS

_FINISHED = "match:"
_PASSING = (LEADER, "lease:", "flood:", PROBE)
_BATCH = 500
_OLD = timedelta(minutes=10)
_LONGEST_HEADING = 1000
_DAMAGE = (gzip.BadGzipFile, EOFError, zlib.error, ValueError)

# One script, so that it sees a single moment. Finished matches never change, and are read apart.
_SNAPSHOT = """
local read = {
  string = function(key) return {redis.call('GET', key)} end,
  list = function(key) return redis.call('LRANGE', key, 0, -1) end,
  set = function(key) return redis.call('SMEMBERS', key) end,
  hash = function(key) return redis.call('HGETALL', key) end,
  zset = function(key) return redis.call('ZRANGE', key, 0, -1, 'WITHSCORES') end,
  stream = function(key)
    local flat = {}
    for _, entry in ipairs(redis.call('XRANGE', key, '-', '+')) do
      for _, word in ipairs(entry[2]) do flat[#flat + 1] = word end
    end
    return flat
  end,
}
local items = {}
for _, key in ipairs(redis.call('KEYS', '*')) do
  if string.sub(key, 1, #ARGV[1]) ~= ARGV[1] then
    local kind = redis.call('TYPE', key).ok
    items[#items + 1] = {key, kind, redis.call('PTTL', key), read[kind](key)}
  end
end
return items
"""


class _Heading(Versioned):
    nardy_backup: bool
    made_at: datetime


class _Ending(BaseModel):
    keys: int


class Item(BaseModel):
    model_config = ConfigDict(hide_input_in_errors=True)

    key: str
    kind: Literal["string", "list", "set", "hash", "zset", "stream"]
    millis: int
    """To live; negative for ever."""
    words: list[str]
    """Bytes, each read as a Latin-1 character."""

    def commands(self) -> Iterator[tuple[Any, ...]]:
        words = [word.encode("latin-1") for word in self.words]
        pairs = list(zip(words[::2], words[1::2], strict=False))
        if self.kind == "stream":
            yield from (("XADD", self.key, "*", *pair) for pair in pairs)
        elif self.kind == "zset":
            yield "ZADD", self.key, *(word for member, score in pairs for word in (score, member))
        else:
            yield _WRITERS[self.kind], self.key, *words
        if self.millis > 0:
            yield "PEXPIRE", self.key, self.millis


_WRITERS = {"string": "SET", "list": "RPUSH", "set": "SADD", "hash": "HSET"}


class Backup(NamedTuple):
    made_at: datetime
    items: list[Item]


async def back_up(redis: Redis, path: Path, now: datetime) -> int:
    """The number of keys. The file holds dice seeds, so only its owner may read it."""
    _check_target(path)
    unfinished, count = path.with_name(path.name + ".part"), 0
    try:
        descriptor = os.open(unfinished, os.O_WRONLY | os.O_CREAT | os.O_TRUNC, 0o600)
        with os.fdopen(descriptor, "wb") as file:
            with gzip.open(file, "wt", encoding="utf-8", compresslevel=6) as lines:
                print(_Heading(nardy_backup=True, made_at=now).model_dump_json(), file=lines)
                async for item in _items(redis):
                    print(item.model_dump_json(), file=lines)
                    count += 1
                print(_Ending(keys=count).model_dump_json(), file=lines)
            file.flush()
            os.fsync(file.fileno())
        if not count:
            raise StartupError("This Redis is empty: check REDIS_URL and NARDY_DATA_DIR.")
        unfinished.replace(path)
    except OSError as error:
        raise StartupError(f"Cannot write {path}: {error.strerror}.") from None
    finally:
        with suppress(OSError):
            unfinished.unlink()
    return count


async def restore(redis: Redis, path: Path, now: datetime, *, replace: bool) -> int:
    """The whole file is checked before anything is changed, and then written in one transaction."""
    made_at, items = read_backup(path)
    if await redis.exists(LEADER):
        raise StartupError("A bot is running on this Redis: stop every worker, then restore.")
    await check_writing(redis)
    if not replace and await redis.dbsize():
        raise StartupError("This Redis is not empty: add --replace to discard all that it holds.")
    async with redis.pipeline(transaction=True) as pipeline:
        pipeline.flushdb()
        for item in items:
            for command in item.commands():
                pipeline.execute_command(*command)
        if now - made_at > _OLD:
            pipeline.zadd(TIMERS, {f"{AFTER_OLD_BACKUP}:": 0})
        await pipeline.execute()
    return len(items)


def read_backup(path: Path) -> Backup:
    """`-` is standard input."""
    try:
        with _unpacked(path) as lines:
            heading = _Heading.model_validate_json(lines.readline(_LONGEST_HEADING))
            *body, ending = lines
        if _Ending.model_validate_json(ending).keys != len(body):
            raise EOFError
        return Backup(heading.made_at, [Item.model_validate_json(line) for line in body])
    except NewerFormat:
        raise StartupError(f"{path} was made by a newer release: upgrade the bot first.") from None
    except _DAMAGE:
        raise StartupError(f"{path} is damaged, cut short, or not a backup of this bot.") from None
    except OSError as error:
        raise StartupError(f"Cannot read {path}: {error.strerror}.") from None


@contextmanager
def _unpacked(path: Path) -> Iterator[BinaryIO | gzip.GzipFile]:
    """A browser or a file manager may have unpacked it already."""
    with (
        open(sys.stdin.fileno(), "rb", closefd=False) if str(path) == "-" else path.open("rb") as f
    ):
        yield gzip.GzipFile(fileobj=f) if f.peek(1).startswith(b"\x1f") else f


def _check_target(path: Path) -> None:
    """Only an earlier backup or an empty file may be replaced."""
    with suppress(OSError):  # writing will fail too, and say why
        if path.is_dir():
            raise StartupError(f"{path} is a folder: name a file, such as {path}/nardy.jsonl.gz.")
        if not path.exists():
            return
        if path.is_file():
            with suppress(*_DAMAGE, OSError), _unpacked(path) as lines:
                heading = lines.readline(_LONGEST_HEADING)
                if not heading or b'"nardy_backup"' in heading:
                    return
        raise StartupError(f"{path} exists and is not a backup: choose another name.")


async def _items(redis: Redis) -> AsyncIterator[Item]:
    for key, kind, millis, words in await redis.register_script(_SNAPSHOT)([], [_FINISHED]):
        if not key.decode().startswith(_PASSING):
            yield Item(
                key=key,
                kind=kind.decode(),
                millis=millis,
                words=[w.decode("latin-1") for w in words],
            )
    keys = iter({key async for key in redis.scan_iter(f"{_FINISHED}*", count=10 * _BATCH)})
    while batch := list(islice(keys, _BATCH)):
        values: Any = await redis.mget(batch)
        for key, value in zip(batch, values, strict=True):
            yield Item(key=key, kind="string", millis=-1, words=[value.decode("latin-1")])
