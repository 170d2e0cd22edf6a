"""Every key of Redis as it stood at one moment, read without holding the server up for long."""

import re
from collections.abc import AsyncIterator, Iterator
from typing import Any, Literal, Self

from pydantic import BaseModel, ConfigDict, Field, model_validator
from redis.asyncio import Redis

from bot.ops.lineage import KEY as LINEAGE
from bot.ops.redis_checks import PROBE
from bot.storage.leadership import KEY as LEADER

_PASSING = (LEADER, "lease:", "flood:", "profile:", LINEAGE, PROBE)
_BATCH = 200
_SCORE = re.compile(r"[-+]?([0-9]{1,30}(\.[0-9]+)?(e[-+]?[0-9]{1,2})?|inf)")

# What can still change is read by one script, which sees a single moment. A finished match and its
# table are only listed, and a log, which grows at its end, is noted by its length and last entry.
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
local items, finished, logs = {}, {}, {}
for _, key in ipairs(redis.call('KEYS', '*')) do
  local prefix = string.match(key, '^%a*:')
  local millis = prefix == 'match:' and -1 or redis.call('PTTL', key)
  if prefix == 'match:' or (prefix == 'table:' and millis > 0) then
    finished[#finished + 1] = key
  elseif prefix == 'log:' then
    logs[#logs + 1] = {key, millis, redis.call('LLEN', key), redis.call('LINDEX', key, -1)}
  else
    local kind = redis.call('TYPE', key).ok
    items[#items + 1] = {key, kind, millis, read[kind](key)}
  end
end
return {items, finished, logs}
"""


class LogRewritten(Exception):
    """A move was taken back while the snapshot was being read, so it must be made again."""


class Item(BaseModel):
    """One key with its value."""

    model_config = ConfigDict(hide_input_in_errors=True)

    key: str
    kind: Literal["string", "list", "set", "hash", "zset", "stream"]
    millis: int = Field(lt=10**15)
    """The time to live, or a negative number if the key is kept for ever."""
    words: list[str]
    """Bytes, each read as a Latin-1 character."""

    @model_validator(mode="after")
    def _check_words(self) -> Self:
        """Refuse whatever Redis would, since it does not undo a transaction that fails half-way."""
        paired = self.kind in ("hash", "zset", "stream")
        count = len(self.words)
        if (self.kind == "string" and count != 1) or (paired and count % 2):
            raise ValueError("wrong number of values")
        if not count and self.kind != "stream":
            raise ValueError("no values")
        if self.kind == "zset" and not all(map(_SCORE.fullmatch, self.words[1::2])):
            raise ValueError("a score is not a number")
        "".join(self.words).encode("latin-1")
        return self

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


async def snapshot(redis: Redis) -> AsyncIterator[Item]:
    changing, finished, logs = await redis.register_script(_SNAPSHOT)()
    for key, kind, millis, words in changing:
        if not key.decode().startswith(_PASSING):
            yield _item(key, kind.decode(), millis, words)
    for batch in _batches(logs):
        reading = redis.pipeline(transaction=False)
        for key, _, length, _ in batch:
            reading.lrange(key, 0, length - 1)
        for (key, millis, _, last), entries in zip(batch, await reading.execute(), strict=True):
            if entries[-1:] == [last]:
                yield _item(key, "list", millis, entries)
            elif millis < 0:
                raise LogRewritten
    for batch in _batches(finished):
        reading = redis.pipeline(transaction=False)
        for key in batch:
            reading.pttl(key)
        values: Any = await redis.mget(batch)
        for key, millis, value in zip(batch, await reading.execute(), values, strict=True):
            if value and millis != -2:
                yield _item(key, "string", millis, [value])


def _batches(values: list[Any]) -> Iterator[list[Any]]:
    return (values[at : at + _BATCH] for at in range(0, len(values), _BATCH))


def _item(key: bytes, kind: Any, millis: int, words: list[bytes]) -> Item:
    return Item(key=key, kind=kind, millis=millis, words=[w.decode("latin-1") for w in words])
