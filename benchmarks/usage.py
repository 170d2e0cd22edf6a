"""What workers and their Redis have used, to be read before and after a piece of work."""

from collections.abc import Iterable
from typing import NamedTuple, Self

from redis.asyncio import Redis
from rig import cpu_seconds


class Usage(NamedTuple):
    worker: float
    """Seconds of CPU, as is `redis`."""
    redis: float
    written: float
    """All the bytes that Redis was sent."""
    scripts: float

    @classmethod
    async def so_far(cls, workers: Iterable[int], redis: Redis) -> Self:
        info = await redis.info("all")
        return cls(
            sum(map(cpu_seconds, workers)),
            cpu_seconds(info["process_id"]),
            info["total_net_input_bytes"],
            info.get("cmdstat_evalsha", {"calls": 0})["calls"],
        )

    def since(self, before: Self, *, shared_by: float = 1) -> Self:
        return self._make((now - was) / shared_by for now, was in zip(self, before, strict=True))

    def __str__(self) -> str:
        return (
            f"{1000 * self.worker:.2f} ms in the worker and {1000 * self.redis:.2f} ms in Redis, "
            f"{self.scripts:.1f} scripts, {self.written / 1000:.1f} kB written"
        )
