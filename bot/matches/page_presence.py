"""Who is following a match on a web page, and whether the worker that serves them is alive."""

from dataclasses import dataclass
from datetime import datetime, timedelta

from bot.storage.store import Transaction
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


def note_serving(tx: Transaction, worker: str, service: Service) -> None:
    span = f"{to_millis(service.since)} {to_millis(service.until)}"
    tx.command("SET", f"pages:{worker}", span, "EX", 3600)


async def service_of(tx: Transaction, presence: Presence | None) -> Service | None:
    """None if the player is not on a page, or if its worker has gone silent."""
    if presence is None or not (span := await tx.fetch("GET", f"pages:{presence.worker}")):
        return None
    service = Service(*map(from_millis, span.split()))
    return service if abs(tx.now - service.until) <= _DEAD_AFTER else None
