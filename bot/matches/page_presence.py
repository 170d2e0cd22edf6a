"""Who is following a match on a web page, and whether the worker that serves them is alive."""

from dataclasses import astuple, dataclass
from datetime import datetime, timedelta
from functools import lru_cache

from bot.storage import Record, Transaction
from bot.timekeeping import from_millis, to_millis

_DEAD_AFTER = timedelta(seconds=5)
_BREAKS_KEPT = timedelta(days=4)
"""Longer than any turn."""
_MOST_BREAKS = 100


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


async def note_serving(tx: Transaction, worker: str, service: Service) -> None:
    await tx.read(f"pages:{worker}")  # which keeps it in this worker's cache
    moments = " ".join(str(to_millis(moment)) for moment in astuple(service))
    tx.command("SET", f"pages:{worker}", moments, "EX", 3600)


async def last_service(tx: Transaction, presence: Presence | None) -> Service | None:
    """What the worker of a player's page last said. None if the player is not on a page."""
    if presence is None or not (said := await tx.read(f"pages:{presence.worker}")):
        return None
    return _service(said)


@lru_cache(maxsize=32)
def _service(said: bytes) -> Service:
    since, until, *break_began = map(from_millis, said.split())
    return Service(since, until, min(break_began, default=since))


class SiteService(Record):
    """When any worker last served pages, and the recent breaks in which none did.

    A guest has no other way to us, so these are their outages.
    """

    kind = "siteservice"

    id: str
    until: datetime | None = None
    breaks: list[tuple[datetime, datetime]] = []


async def note_site_served(tx: Transaction, silent_since: datetime | None) -> None:
    """A worker that has had a break gives the moment before which it knows of no service."""
    site = await tx.load_or_new(SiteService, "site")
    site.breaks = [each for each in site.breaks if tx.now - _BREAKS_KEPT < each[1] <= tx.now]
    if silent_since and site.until and site.until <= silent_since and site.until < tx.now:
        site.breaks = [*site.breaks, (site.until, tx.now)][-_MOST_BREAKS:]
    site.until = tx.now
    tx.save(site)


async def site_service(tx: Transaction) -> SiteService:
    return next(iter(await tx.peek_all(SiteService, ["site"])), SiteService(id="site"))


async def is_served(tx: Transaction, presence: Presence | None) -> bool:
    """Whether the player is on a page whose worker is alive."""
    service = await last_service(tx, presence)
    return service is not None and service.is_alive(tx.now)
