"""The time in which the player on turn could not reach us, which their clock must give back.

In the chat that is any outage. On a page it is only a break in that page's service. A player who
changes screens loses what each screen lost while they depended on it. A guest depends on the site
alone, on a page or not.
"""

from datetime import datetime, timedelta

from bot.matches.page_presence import Presence, Service, SiteService, last_service
from bot.matches.table import Table
from bot.storage import Transaction, clock_steps, outages

_NONE = timedelta(0)
_BETWEEN_BEATS = timedelta(seconds=2)
"""How old the word of a worker that serves its pages may be."""


class LostTime:
    """One table's lost time within one transaction."""

    def __init__(self, tx: Transaction, table: Table) -> None:
        self.tx, self.table = tx, table
        self.in_doubt = _NONE
        """Time before the player came to a page that may yet turn out to begin an outage."""
        self._services: dict[Presence | None, Service | None] = {}

    @property
    def site_alone(self) -> bool:
        """Whether the match waits for nobody who has a chat."""
        return bool(self.tx.links.origin) and self.table.waits_only_for_guests

    async def site_is_up(self) -> bool:
        return not self.tx.links.origin or await self._site_as_service() is not None

    async def page_service(self) -> Service | None:
        """How the player on turn is served, if they are on a page whose worker is alive.

        For a guest who is on none, it is how the site is served.
        """
        if (service := await self._last_service()) and service.is_alive(self.tx.now):
            return service
        return await self._site_as_service() if self.site_alone else None

    async def collect(self, running_since: datetime) -> timedelta:
        """The lost time that has not been given back yet. It counts as given back from now on."""
        tx, table, lost = self.tx, self.table, _NONE

        def unsettled(start: datetime) -> datetime:
            return max(start, running_since, table.settled_until or start)

        def count(start: datetime, end: datetime) -> None:
            nonlocal lost
            if end > (start := unsettled(start)):
                lost, table.settled_until = lost + end - start, end

        total, self.in_doubt = await outages.downtime(tx), _NONE
        owed, table.downtime = total - table.downtime, total
        ended = await outages.last_outage_end(tx) if owed else running_since
        if owed and (shift := clock_steps.correction(tx, running_since, ended)):
            table.settled_until, table.came_to_page = ended, None
            return shift
        if self.site_alone:
            own = [(s.break_began, s.since) for s in [await self._last_service()] if s]
            for start, end in sorted((await self._site_service()).breaks + own):
                count(start, end)
            return lost
        if service := await self._last_service():
            if (came := table.came_to_page) and unsettled(running_since) < came:
                count(ended - owed, min(ended, came))
                if (heard := await outages.last_heard(tx)) < came:
                    if not (service.since > heard or await outages.is_under_way(tx)):
                        self.in_doubt = came - unsettled(heard)
                        return lost
                    count(heard, came)
            count(service.break_began, service.since)
            table.settled_until = unsettled(service.until)
        if not service or ended - service.until > _BETWEEN_BEATS:
            count(ended - owed, ended)
        return lost

    async def _site_service(self) -> SiteService:
        return await self.tx.load_or_new(SiteService, "site")

    async def _site_as_service(self) -> Service | None:
        until = (await self._site_service()).until
        service = until and Service(until, until, until)
        return service if service and service.is_alive(self.tx.now) else None

    async def _last_service(self) -> Service | None:
        actor = self.table.match.actor
        presence = self.table.pages[actor] if actor else None
        if presence not in self._services:
            self._services[presence] = await last_service(self.tx, presence)
        return self._services[presence]
