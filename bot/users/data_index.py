"""The short-lived records that mention a player, listed so that /forget can find them."""

from datetime import timedelta

from bot.storage import Record
from bot.storage.store import R, Transaction
from bot.timekeeping import to_millis

_KEEP = timedelta(days=32)
"""How long the index is kept: longer than any record that it lists."""


def note(tx: Transaction, player_id: int, record: Record) -> None:
    key = f"traces:{player_id}"
    tx.command("ZADD", key, to_millis(tx.now), record.key(record.id))
    tx.command("ZREMRANGEBYSCORE", key, "-inf", to_millis(tx.now - _KEEP))
    tx.command("EXPIRE", key, int(_KEEP.total_seconds()))


async def find(tx: Transaction, player_id: int, cls: type[R]) -> list[R]:
    keys = map(bytes.decode, await tx.fetch("ZRANGE", f"traces:{player_id}", 0, -1))
    prefix = cls.key("")
    return await tx.load_all(cls, [k.removeprefix(prefix) for k in keys if k.startswith(prefix)])


def drop(tx: Transaction, player_id: int) -> None:
    tx.command("DEL", f"traces:{player_id}")
