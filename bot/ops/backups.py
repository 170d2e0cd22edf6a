"""A backup is all of Redis as gzipped JSON lines, which any version of Redis can take back."""

import gzip
import sys
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import datetime, timedelta
from hashlib import sha256
from itertools import count, filterfalse
from pathlib import Path
from typing import Any, BinaryIO, NamedTuple

from pydantic import BaseModel
from pydantic_core import from_json
from redis.asyncio import Redis

from bot.errors import StartupError
from bot.ops import revocation_file
from bot.ops.lineage import FIRST, lineage_of
from bot.ops.private_files import make_folder, replacing
from bot.ops.redis_checks import check_writing
from bot.ops.snapshot import Item, LogRewritten, snapshot
from bot.storage import link_secret
from bot.storage.leadership import KEY as LEADER
from bot.storage.leadership import WAITING_KEY
from bot.storage.records import NewerFormat, Versioned

REPLACED = "replaced-"
"""How the name of the copy that a restore saves begins."""

_TRIES = 3
_OLD = timedelta(minutes=10)
_LONGEST_HEADING = 1000
_DAMAGE = (gzip.BadGzipFile, EOFError, zlib.error, ValueError)


class EmptyRedis(StartupError):
    pass


class Heading(Versioned):
    nardy_backup: bool
    made_at: datetime
    lineage: str = FIRST


class _Ending(BaseModel):
    keys: int
    sha256: str | None = None
    """Of the items' lines, without their line ends. The first release wrote none."""


class Backup(NamedTuple):
    made_at: datetime
    items: list[Item]


class Restored(NamedTuple):
    keys: int
    replaced: Path | None
    """Where the data that was replaced has been saved."""
    reseeded: int
    """How many unfinished matches have fresh dice."""
    erased: list[int]
    """Those in the backup who have been erased since. A timer is set to erase each again."""


async def back_up(redis: Redis, path: Path, now: datetime) -> int:
    """Save Redis and return the number of keys. Only its owner may read the file: it has seeds."""
    _check_target(path)
    for _ in range(_TRIES):
        with suppress(LogRewritten):
            return await _write(redis, path, now)
    raise StartupError("The data kept changing while it was read: try again.")


async def _write(redis: Redis, path: Path, now: datetime) -> int:
    heading = Heading(nardy_backup=True, made_at=now, lineage=await lineage_of(redis))
    digest, keys = sha256(), 0
    with replacing(path) as file, gzip.open(file, "wt", encoding="utf-8", compresslevel=6) as lines:
        print(heading.model_dump_json(), file=lines)
        async for item in snapshot(redis):
            print(line := item.model_dump_json(), file=lines)
            digest.update(line.encode())
            keys += 1
        print(_Ending(keys=keys, sha256=digest.hexdigest()).model_dump_json(), file=lines)
        if not keys:
            raise EmptyRedis("This Redis is empty: check REDIS_URL and NARDY_DATA_DIR.")
        if (old := read_heading(path)) and old.lineage != heading.lineage:
            raise StartupError(
                f"{path} is a backup of other data: what Redis holds now was restored or begun "
                "afresh since. Choose another name, or move that file away."
            )
    return keys


async def restore(
    redis: Redis, path: Path, now: datetime, *, replace: bool, folder: Path | None = None
) -> Restored:
    """Load a backup. The whole file is checked first, and then written in one transaction.

    `folder` is that of the nightly backups. It lists the revocations, and takes what is replaced.
    """
    # It brings in the whole core, which making a backup does not need.
    from bot.ops.restored_data import RestoredData

    made_at, items = read_backup(path)
    if await redis.exists(LEADER, WAITING_KEY):
        raise StartupError("A bot is running on this Redis: stop every worker, then restore.")
    await check_writing(redis)
    if (occupied := await redis.dbsize()) and not replace:
        raise StartupError("This Redis is not empty: add --replace to discard all that it holds.")
    known = await revocation_file.read_redis(redis)
    known = revocation_file.merged(known, revocation_file.read_file(folder) if folder else {})
    secret: Any = await redis.get(link_secret.KEY)
    try:
        data = RestoredData(items, known, secret, old=now - made_at > _OLD)
    except NewerFormat:
        raise _newer(path) from None
    replaced = await _save_replaced(redis, folder, now) if folder and occupied else None
    async with redis.pipeline(transaction=True) as pipeline:
        pipeline.flushdb()
        for command in data.commands():
            pipeline.execute_command(*command)
        await pipeline.execute()
    return Restored(len(items), replaced, len(data.reseeded), data.erased)


async def _save_replaced(redis: Redis, folder: Path, now: datetime) -> Path | None:
    try:
        make_folder(folder)
        path = next(filterfalse(Path.exists, names(folder, f"{REPLACED}{now:%Y-%m-%d}")))
        await back_up(redis, path, now)
    except EmptyRedis:
        return None
    except (OSError, StartupError) as error:
        cause = error.strerror if isinstance(error, OSError) else str(error).rstrip(".")
        raise StartupError(
            f"The present data cannot be saved in {folder} ({cause}). Nothing is changed."
        ) from None
    return path


def names(folder: Path, stem: str) -> Iterator[Path]:
    """The names that a backup may take, for when the first is another's."""
    yield folder / f"{stem}.jsonl.gz"
    yield from (folder / f"{stem}.{number}.jsonl.gz" for number in count(2))


def read_heading(path: Path) -> Heading | None:
    """A backup's first line. None if the file is missing, or is not one that this release reads."""
    with suppress(*_DAMAGE, OSError, NewerFormat), _unpacked(path) as lines:
        return Heading.model_validate_json(lines.readline(_LONGEST_HEADING))
    return None


def _newer(path: Path) -> StartupError:
    return StartupError(f"{path} was made by a newer release: upgrade the bot first.")


def read_backup(path: Path) -> Backup:
    """Read and check a whole backup. The path `-` is standard input."""
    try:
        with _unpacked(path) as lines:
            heading = Heading.model_validate_json(lines.readline(_LONGEST_HEADING))
            *body, ending = lines
        return Backup(heading.made_at, _checked(path, body, _Ending.model_validate_json(ending)))
    except NewerFormat:
        raise _newer(path) from None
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
