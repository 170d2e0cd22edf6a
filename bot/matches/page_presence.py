"""Who is following a match on a web page, and whether the worker that serves them is alive."""

from dataclasses import astuple, dataclass
from datetime import datetime, timedelta

from bot.storage import Transaction
from bot.timekeeping import from_millis, to_millis

_DEAD_AFTER = timedelta(seconds=5)


@dataclass(frozen=True)
class Presence:
    worker: str
    socket: str


@dataclass(frozen=True)
class Service:
    """The time for which a worker has served its pages without a break."""

    since: datetime
    until: datetime
    break_began: datetime
    """When the break before it began. For a worker that has had none, that is `since`."""

    def is_alive(self, now: datetime) -> bool:
        return abs(now - self.until) <= _DEAD_AFTER

    def resumed(self, now: datetime) -> "Service":
        """The service after a break. Breaks in quick succession count as one."""
        soon = self.until - self.since < 2 * _DEAD_AFTER and self.break_began < self.since
        return Service(now, now, self.break_began if soon else self.until)


def note_serving(tx: Transaction, worker: str, service: Service) -> None:
    moments = " ".join(str(to_millis(moment)) for moment in astuple(service))
    tx.command("SET", f"pages:{worker}", moments, "EX", 3600)


async def last_service(tx: Transaction, presence: Presence | None) -> Service | None:
    """What the worker of a player's page last said. None if the player is not on a page."""
    if presence is None or not (said := await tx.fetch("GET", f"pages:{presence.worker}")):
        return None
    since, until, *break_began = map(from_millis, said.split())
    return Service(since, until, min(break_began, default=since))


async def is_served(tx: Transaction, presence: Presence | None) -> bool:
    """Whether the player is on a page whose worker is alive."""
    service = await last_service(tx, presence)
    return service is not None and service.is_alive(tx.now)
