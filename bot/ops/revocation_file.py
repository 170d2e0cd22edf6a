"""The list of revocations, as a file beside the backups."""

import asyncio
from collections.abc import Mapping
from pathlib import Path
from typing import Any, TypeAlias

from pydantic import TypeAdapter, ValidationError
from redis.asyncio import Redis

from bot.errors import StartupError
from bot.ops.private_files import make_folder, replacing
from bot.storage import revocations
from bot.storage.job_queues import JobLoop
from bot.storage.store import Store

NAME = "revoked.json"

Revocations: TypeAlias = dict[str, int]
"""When each fingerprint was last revoked."""

_JSON = TypeAdapter(Revocations)


def merged(*lists: Mapping[str, int]) -> Revocations:
    return dict(sorted((entry for each in lists for entry in each.items()), key=lambda e: e[1]))


async def read_redis(redis: Redis) -> Revocations:
    stored: Any = await redis.hgetall(revocations.KEY)
    return {fingerprint.decode(): int(at) for fingerprint, at in stored.items()}


def read_file(folder: Path) -> Revocations:
    try:
        return _JSON.validate_json((folder / NAME).read_bytes())
    except (FileNotFoundError, NotADirectoryError):
        return {}
    except OSError as error:
        raise StartupError(f"Cannot read {folder / NAME}: {error.strerror}.") from None
    except ValidationError:
        raise StartupError(
            f"{folder / NAME} is damaged. It lists who must not come back with a backup: "
            "put back a copy of it, or delete it."
        ) from None


def add_to_file(folder: Path, listed: Revocations) -> None:
    if (whole := merged(known := read_file(folder), listed)) != known:
        make_folder(folder)
        with replacing(folder / NAME) as file:
            file.write(_JSON.dump_json(whole))


class RevocationWriter(JobLoop):
    signal = revocations.QUEUE
    capacity = 1

    def __init__(self, store: Store, folder: Path) -> None:
        super().__init__(store)
        self._folder = folder

    async def run_job(self, queue: str, subject: str) -> None:
        await asyncio.to_thread(add_to_file, self._folder, await read_redis(self.store.redis))
        await self.store.pipeline.call("ZREM", queue, subject)
