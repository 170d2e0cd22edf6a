"""The page of one match: a player's, or a watcher's, who can do nothing."""

import asyncio
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from functools import cached_property, partial

from pydantic_core import to_json

from bot.errors import Declined
from bot.locales import Translator
from bot.matches.deadlines import next_deadline
from bot.matches.page_presence import Presence
from bot.matches.table import Table
from bot.users import Caller, Preferences
from bot.web import match_actions
from bot.web.feeds import Feeds
from bot.web.match_actions import Report
from bot.web.messages import Json, PageAction
from bot.web.replay import replay_state
from bot.web.site import SignedOut, Site
from bot.web.sockets import PageSocket
from bot.web.visitors import Visitor
from bot.wording.markup import without_commands
from bot.wording.move_refusals import why_not
from rules import Game, Refusal

_LEAVING_SECONDS = 3
_NEAR = timedelta(milliseconds=600)


@dataclass(eq=False)
class Sent:
    """The match as a page was last told it, and what that was made from."""

    table: Table
    preferences: Preferences
    state: Json

    @cached_property
    def whole(self) -> bytes:
        return to_json(self.state)


@dataclass(eq=False)
class MatchPage:
    site: Site
    socket: PageSocket
    table_id: str
    visitor: Visitor
    account: int | None
    tr: Translator
    seated: bool = False
    sent: Sent | None = None
    asked: tuple[int, Game] | None = None
    """The decision whose legal steps the page was last sent."""
    draft: PageAction | None = None
    """The steps chosen so far. They are stored only when the player leaves the page."""
    reports: list[Report] = field(default_factory=list)
    """Those that are not stored yet."""
    _reporting: asyncio.Task[None] | None = None

    async def serve(self, feeds: Feeds["MatchPage"]) -> None:
        table = await self.site.store.transact(lambda tx: tx.load(Table, self.table_id))
        self.seated = bool(table and self.account and table.seat_of(self.account))
        if table is None:
            await self._send_replay()
            await self.socket.answer_pings()
            return
        try:
            with feeds.following(self.table_id, self):
                async for text in self.socket.received():
                    await self._handle(PageAction.model_validate_json(text), feeds)
        finally:
            if self._reporting:
                self._reporting.cancel()
            # With Redis away, this must not keep a worker from stopping.
            with suppress(TimeoutError):
                async with asyncio.timeout(_LEAVING_SECONDS):
                    await self._leave()

    async def _handle(self, asked: PageAction, feeds: Feeds["MatchPage"]) -> None:
        at = self.site.store.time.now()
        if asked.action == "ping":
            await self._store_reports()
            self.socket.send({"type": "pong"})
        elif asked.action == "replay":
            await self._send_replay()
        elif not (self.seated and self.account):
            return
        elif asked.action == "draft":
            self.draft = asked
        elif asked.action in ("shown", "throw"):
            await self._take_report(Report(asked.action == "throw", asked.decision, at))
        elif asked.action == "away":
            await self._leave()
        elif asked.action == "why":
            self._explain(asked)
        else:
            await self._act(asked, at)
            if asked.action in ("hear", "contrast", "mirror"):
                feeds.refresh(self.table_id, self)

    async def _act(self, asked: PageAction, at: datetime) -> None:
        if not self._is_near_deadline(at):
            await self.site.actions.join()
        try:
            text, refused = await self._perform(asked, at), False
        except Declined as refusal:
            text, refused = without_commands(str(refusal)), True
        if asked.action != "here":
            self.socket.send({"type": "answer", "text": text, "refused": refused})

    async def _perform(self, asked: PageAction | None, at: datetime) -> str:
        """Store the reports that are waiting, and any action after them. A repeat does no harm."""

        async def work(caller: Caller) -> tuple[list[Report], str]:
            reports = [*self.reports]
            done = match_actions.perform(caller, self.table_id, self._presence, reports, asked)
            return reports, await done

        stored, text = await self.site.as_caller(self.visitor, at, work)
        self.reports = [each for each in self.reports if each not in stored]
        return text

    def _is_near_deadline(self, at: datetime) -> bool:
        """Whether a flag or the like could overtake what waits for a batch."""
        deadline = next_deadline(self.sent.table) if self.sent else None
        return deadline is not None and deadline.at - at < _NEAR

    async def _take_report(self, report: Report) -> None:
        """It is stored with a batch, or with the page's next action."""
        self.reports.append(report)
        if self._is_near_deadline(report.at):
            await self._store_reports()
        elif self._reporting is None:
            self._reporting = asyncio.create_task(self._report_in_batches())

    async def _report_in_batches(self) -> None:
        try:
            while self.reports:
                await self.site.reports.join()
                await self._store_reports()
        finally:
            self._reporting = None

    async def _store_reports(self) -> None:
        if self.reports:
            try:
                await self._perform(None, self.site.store.time.now())
            except (Declined, SignedOut):
                self.reports = []

    async def _leave(self) -> None:
        if self.seated and self.account:
            await self._store_reports()
            leave = partial(
                match_actions.leave,
                table_id=self.table_id,
                presence=self._presence,
                draft=self.draft,
                at=self.site.store.time.now(),
            )
            await self.site.transact(leave)

    def _explain(self, asked: PageAction) -> None:
        if self.asked and self.asked[0] == asked.decision:
            with suppress(Refusal):
                legal = self.asked[1].legal
                text = why_not(self.tr, legal, legal.with_hits(asked.play), asked.source, asked.die)
                self.socket.send({"type": "why", "text": text})

    async def _send_replay(self) -> None:
        read = partial(replay_state, self.site, self.table_id, self.account, self.tr)
        self.socket.send(await self.site.store.transact(read))

    @property
    def _presence(self) -> Presence:
        return Presence(self.site.worker, self.socket.id)
