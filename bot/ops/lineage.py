"""The lineage of the data: an id that lasts until Redis is emptied or restored.

A backup names it, and is only ever replaced or dropped in favour of one of the same lineage.
"""

import secrets

from pydantic_core import from_json
from redis.asyncio import Redis

KEY = "lineage"
FIRST = "first"
"""The lineage of data and backups from before there were lineages."""


def new_lineage() -> str:
    return secrets.token_hex(8)


async def lineage_of(redis: Redis) -> str:
    """The data's lineage. For data that has none yet it is a new one, which is not stored."""
    stored, organisers = await redis.mget(KEY, "organisers:club")
    if isinstance(stored, bytes):
        return stored.decode()
    # Only a worker's start writes the username, and it stores the lineage before that.
    return FIRST if organisers and from_json(organisers).get("bot_username") else new_lineage()


async def keep_lineage(redis: Redis) -> str:
    """The data's lineage, which is stored if it was not."""
    await redis.set(KEY, await lineage_of(redis), nx=True)
    return await lineage_of(redis)
