"""A backup is all of Redis as gzipped JSON lines, which any version of Redis can take back."""

import gzip
import os
import sys
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import datetime, timedelta
from hashlib import sha256
from pathlib import Path
from typing import BinaryIO, NamedTuple

from pydantic import BaseModel
from pydantic_core import from_json
from redis.asyncio import Redis

from bot.errors import StartupError
from bot.ops.redis_checks import check_writing
from bot.ops.snapshot import Item, LogRewritten, snapshot
from bot.storage.leadership import KEY as LEADER
from bot.storage.leadership import WAITING_KEY
from bot.storage.records import NewerFormat, Versioned
from bot.storage.timers import AFTER_OLD_BACKUP
from bot.storage.timers import KEY as TIMERS

_TRIES = 3
_OLD = timedelta(minutes=10)
_LONGEST_HEADING = 1000
_DAMAGE = (gzip.BadGzipFile, EOFError, zlib.error, ValueError)


class _Heading(Versioned):
    nardy_backup: bool
    made_at: datetime


class _Ending(BaseModel):
    keys: int
    sha256: str | None = None
    """Of the items' lines, without their line ends. The first release wrote none."""


class Backup(NamedTuple):
    made_at: datetime
    items: list[Item]


async def back_up(redis: Redis, path: Path, now: datetime) -> int:
    """Save Redis and return the number of keys. Only its owner may read the file: it has seeds."""
    _check_target(path)
    for _ in range(_TRIES):
        with suppress(LogRewritten):
            return await _write(redis, path, now)
    raise StartupError("The data kept changing while it was read: try again.")


async def _write(redis: Redis, path: Path, now: datetime) -> int:
    digest = sha256()
    unfinished, count = path.with_name(path.name + ".part"), 0
    try:
        descriptor = os.open(unfinished, os.O_WRONLY | os.O_CREAT | os.O_TRUNC, 0o600)
        with os.fdopen(descriptor, "wb") as file:
            with gzip.open(file, "wt", encoding="utf-8", compresslevel=6) as lines:
                print(_Heading(nardy_backup=True, made_at=now).model_dump_json(), file=lines)
                async for item in snapshot(redis):
                    print(line := item.model_dump_json(), file=lines)
                    digest.update(line.encode())
                    count += 1
                print(_Ending(keys=count, sha256=digest.hexdigest()).model_dump_json(), file=lines)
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
    if await redis.exists(LEADER, WAITING_KEY):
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
    """Read and check a whole backup. The path `-` is standard input."""
    try:
        with _unpacked(path) as lines:
            heading = _Heading.model_validate_json(lines.readline(_LONGEST_HEADING))
            *body, ending = lines
        return Backup(heading.made_at, _checked(path, body, _Ending.model_validate_json(ending)))
    except NewerFormat:
        raise StartupError(f"{path} was made by a newer release: upgrade the bot first.") from None
    except _DAMAGE:
        raise StartupError(f"{path} is damaged, cut short, or not a backup of this bot.") from None
    except OSError as error:
        raise StartupError(f"Cannot read {path}: {error.strerror}.") from None


def _checked(path: Path, body: list[bytes], ending: _Ending) -> list[Item]:
    if ending.keys != len(body):
        raise EOFError
    items, digest = dict[str, Item](), sha256()
    for number, line in enumerate(body, start=2):
        try:
            item = Item.model_validate_json(line)
            if items.setdefault(item.key, item) is not item:
                raise ValueError("a key is repeated")
            if not ending.sha256:
                for record in (word for word in item.words if word.startswith('{"format"')):
                    from_json(record.encode("latin-1"))
        except ValueError:
            raise StartupError(f"{path} is damaged at line {number}. Nothing is changed.") from None
        digest.update(line.rstrip(b"\r\n"))
    if ending.sha256 not in (None, digest.hexdigest()):
        raise StartupError(f"{path} is damaged: it has been altered. Nothing is changed.")
    return [*items.values()]


@contextmanager
def _unpacked(path: Path) -> Iterator[BinaryIO | gzip.GzipFile]:
    """Open a backup, which a browser or a file manager may have unpacked already."""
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
