"""The list of revocations, as a file beside the backups."""

import asyncio
from collections.abc import Mapping
from pathlib import Path
from typing import Any, TypeAlias

from pydantic import TypeAdapter, ValidationError
from redis.asyncio import Redis

from bot.errors import StartupError
from bot.ops.private_files import make_folder, replacing
from bot.storage import Task, Transaction, revocations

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


async def plan_copy(tx: Transaction, _: str) -> Task:
    listed = await read_redis(tx.store.redis)
    return Task(lambda _: asyncio.to_thread(add_to_file, tx.settings.backup_folder, listed))
