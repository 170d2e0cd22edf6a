"""A backup is all of Redis as gzipped JSON lines, which any version of Redis can take back."""

import gzip
import os
import zlib
from collections.abc import AsyncIterator, Iterator
from itertools import islice
from pathlib import Path
from typing import Any, Literal

from pydantic import BaseModel, ConfigDict
from redis.asyncio import Redis

from bot.leadership import KEY as LEADER
from bot.records import NewerFormat, Versioned
from bot.startup import StartupError

_FINISHED = "match:"
_PASSING = (LEADER, "lease:", "flood:")
_BATCH = 500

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


async def back_up(redis: Redis, path: Path) -> int:
    """The number of keys. The file holds dice seeds, so only its owner may read it."""
    unfinished, count = path.with_name(path.name + ".part"), 0
    try:
        descriptor = os.open(unfinished, os.O_WRONLY | os.O_CREAT | os.O_TRUNC, 0o600)
        with os.fdopen(descriptor, "wb") as file:
            with gzip.open(file, "wt", encoding="utf-8", compresslevel=6) as lines:
                print(_Heading(nardy_backup=True).model_dump_json(), file=lines)
                async for item in _items(redis):
                    print(item.model_dump_json(), file=lines)
                    count += 1
            file.flush()
            os.fsync(file.fileno())
        unfinished.replace(path)
    except OSError as error:
        raise StartupError(f"Cannot write {path}: {error.strerror}.") from None
    return count


async def restore(redis: Redis, path: Path, *, replace: bool) -> int:
    """The whole file is checked before anything is changed, and then written in one transaction."""
    items = read_backup(path)
    if await redis.exists(LEADER):
        raise StartupError("A bot is running on this Redis: stop every worker, then restore.")
    if not replace and await redis.dbsize():
        raise StartupError("This Redis is not empty: add --replace to discard all that it holds.")
    async with redis.pipeline(transaction=True) as pipeline:
        pipeline.flushdb()
        for item in items:
            for command in item.commands():
                pipeline.execute_command(*command)
        await pipeline.execute()
    return len(items)


def read_backup(path: Path) -> list[Item]:
    try:
        with gzip.open(path, "rt", encoding="utf-8") as lines:
            _Heading.model_validate_json(next(lines, ""))
            return [Item.model_validate_json(line) for line in lines]
    except NewerFormat:
        raise StartupError(f"{path} was made by a newer release: upgrade the bot first.") from None
    except (gzip.BadGzipFile, EOFError, zlib.error, ValueError):
        raise StartupError(f"{path} is damaged, cut short, or not a backup of this bot.") from None
    except OSError as error:
        raise StartupError(f"Cannot read {path}: {error.strerror}.") from None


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
