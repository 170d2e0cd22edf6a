"""The referee makes every change to a table, with all that must follow it in the same
transaction: the log, the next deadline, the screens and the notice to other workers."""

from collections.abc import Collection
from datetime import datetime, timedelta
from typing import Self

from bot.engine_jobs.jobs import Job
from bot.matches import changes, fair_play, opponents, screens, seating
from bot.matches.action_log import log_action
from bot.matches.alerts import take_alert
from bot.matches.deadlines import (
    DeadlineKind,
    next_deadline,
    page_deadline,
    plan_alerts,
    plan_ready_alerts,
)
from bot.matches.finish import finish_table
from bot.matches.lost_time import LostTime
from bot.matches.notices import Notice
from bot.matches.page_presence import Presence, is_served
from bot.matches.table import AbortReason, Computer, Table, save_table
from bot.storage import inbox_stream, outages
from bot.storage.store import Transaction
from bot.storage.timers import Timer
from bot.users import quiet_hours
from rules import Action, Call, Forfeit, GameResult, Match, Opened, Phase, Ruling, Say, Seat

STORY_LENGTH = 12
FREE_PAUSES = 8
"""Redraws in one decision that stop the clock. Without a bound, tapping would freeze it."""

_LOOK_AGAIN = timedelta(milliseconds=250)
_LONG_FOR_RELAXED = timedelta(minutes=10)
"""Outages of this length restart a relaxed turn."""
_STILL_LOOKING = timedelta(seconds=15)


class Referee:
    """One table within one transaction. It trusts its caller: screens go through `actions`."""

    def __init__(self, tx: Transaction, table: Table) -> None:
        self.tx = tx
        self.table = table
        self.screens = [screen(tx, table) for screen in screens.REGISTERED]
        self._lost = LostTime(tx, table)

    @classmethod
    async def at(cls, tx: Transaction, table_id: str) -> Self | None:
        """Load a table, and give back any time that an outage has taken from it."""
        if (table := await tx.load(Table, table_id)) is None:
            return None
        referee = cls(tx, table)
        await referee._give_back_lost_time()
        return referee

    async def apply(self, action: Action, at: datetime) -> None:
        table, before = self.table, self.table.match
        match = table.match = before.apply(action, at)
        log_action(self.tx, table, action, at)
        if match.decision != before.decision:
            await self._next_decision(before)
            if match.result:
                await self._finish(None if isinstance(action, Ruling | Forfeit) else action.seat)
        elif (match.ready, match.dice) != (before.ready, before.dice):
            self.show_change()
        self.save()
        await self.roll_unasked(at)
        if table.computer and table.match.phase is Phase.READY and not table.match.ready.black:
            await self.apply(Say(Seat.BLACK, Call.READY), at)

    async def roll_unasked(self, at: datetime) -> None:
        """Roll for a player on turn who has switched off the question about the cube."""
        match = self.table.match
        if match.phase is Phase.ROLL and match.actor and self.table.auto_roll[match.actor]:
            await self.apply(Say(match.actor, Call.ROLL), at)

    async def close(self, closure: AbortReason) -> None:
        """End the match with no result."""
        self.table.closure = closure
        await self._finish(None)
        self.show_change()

    async def mark_shown(self, seats: Collection[Seat], cue: int) -> None:
        """Note that those players have been shown that version of the match.

        A turn's time starts when its player has, and the wait for Ready when both have.
        """
        table, actor, now = self.table, self.table.match.actor, self.tx.now
        if not table.live or table.adjournment or cue != table.cue:
            return
        if table.match.clock.started or table.waiting_since or (actor and actor not in seats):
            return
        for seat in seats:
            table.shown = table.shown.set(seat, cue)
        table.downtime, table.page_due = await outages.downtime(self.tx), None
        table.settled_until = table.came_to_page = None
        if actor:
            # Should the system clock have just been set back, it may be put right unnoticed.
            await self.apply(Ruling.START_CLOCK, max(now, await outages.last_heard(self.tx)))
            if not table.timed and table.alerts is None:
                zone = await quiet_hours.zone_of(self.tx, table.sitters[actor].id)
                table.alerts = plan_alerts(table, actor, now, zone)
        elif all(table.shown[seat] == cue for seat in table.people):
            table.waiting_since, table.alerts = now, plan_ready_alerts(table, now)
        self.save()

    async def pause_for_redraw(self, seat: Seat, at: datetime) -> None:
        """Stop the clock of the player on turn until a slow screen has been shown again."""
        table = self.table
        if table.awaited is seat and table.pauses < FREE_PAUSES:
            table.pauses += 1
            await self.pause_until_shown(at)

    async def pause_until_shown(self, at: datetime) -> None:
        self.table.cue += 1
        await self.apply(Ruling.PAUSE_CLOCK, at)

    async def restart_turn(self) -> None:
        """Give the turn's time back, and count it again once the decision has been shown."""
        table = self.table
        await self.apply(Ruling.RESTORE_CLOCK, self.tx.now)
        table.cue += 1
        table.waiting_since, table.alerts, table.warned = None, None, False
        for screen in self.screens:
            screen.turn_restarted()
        self.save()

    def note_press(self, seat: Seat, at: datetime) -> None:
        """Note that a player is looking at a relaxed or unbegun match, and needs no nudge."""
        table = self.table
        if not (table.timed and table.begun):
            table.pressed_at = table.pressed_at.set(seat, at)
            if table.alerts and table.match.actor is seat:
                table.alerts = [alert for alert in table.alerts if alert.notice is not Notice.TURN]
            self.save()

    def show_change(self, seat: Seat | None = None) -> None:
        """Save a change within a decision, and show it to that player or to both."""
        for screen in self.screens:
            screen.changed(seat)
        self.save()

    def call_player(self, seat: Seat, notice: Notice) -> None:
        for screen in self.screens:
            screen.notify(seat, notice)
        self.save()

    def call_to_start(self, seat: Seat, ready_at: datetime | None) -> None:
        """Call a player who has been ready since that moment, if clocks are about to run."""
        if self.table.timed and not (ready_at and self.tx.now - ready_at < _STILL_LOOKING):
            self.call_player(seat, Notice.START)

    async def enter_page(self, seat: Seat, presence: Presence) -> None:
        """Note that a player follows the match on a page, so that other screens can rest."""
        table = self.table
        if table.pages[seat] == presence or not table.live:
            return
        if table.match.actor is seat and table.match.clock.started:
            same_worker = (was := table.pages[seat]) and was.worker == presence.worker
            if not (same_worker and await self._lost.page_service()):
                table.came_to_page = self.tx.now
        table.pages = table.pages.set(seat, presence)
        await self._give_back_lost_time()
        self.save()

    def leave_page(self, seat: Seat) -> None:
        """Note that a player is off the page, and bring their other screens up to date."""
        if self.table.pages[seat]:
            self.table.pages = self.table.pages.set(seat, None)
            if self.table.live:
                self.show_change(seat)
            self.save()

    def save(self) -> None:
        self.table.page_due = page_deadline(self.table, self.tx.now)
        save_table(self.tx, self.table)
        deadline = next_deadline(self.table)
        DEADLINE.set(self.tx, self.table.id, deadline.at if deadline else None)
        changes.announce(self.tx, self.table.id)

    async def replan_alerts(self) -> None:
        """Move a relaxed turn's nudge and warning after its player has changed time zone."""
        table, actor = self.table, self.table.match.actor
        if actor and table.alerts and table.match.clock.started:
            pending = {alert.notice for alert in table.alerts}
            zone = await quiet_hours.zone_of(self.tx, table.sitters[actor].id)
            planned = plan_alerts(table, actor, self.tx.now, zone)
            table.alerts = [alert for alert in planned if alert.notice in pending]
            self.save()

    async def check_deadline(self) -> None:
        """Do whatever has fallen due. Nothing ends while an earlier press may be on its way."""
        table, actor, now = self.table, self.table.match.actor, self.tx.now
        if (deadline := next_deadline(table)) is None:
            return
        if deadline.at > now:
            DEADLINE.set(self.tx, table.id, deadline.at)
        elif deadline.duty is DeadlineKind.PAGE:
            await self._check_pages()
        elif deadline.duty is DeadlineKind.WARN and actor and table.pages[actor]:
            table.warned = True  # the page has a ticking clock
            self.save()
        elif deadline.duty is DeadlineKind.WARN and await outages.is_under_way(self.tx):
            DEADLINE.set(self.tx, table.id, now + _LOOK_AGAIN)  # the time left is not known yet
        elif deadline.duty is DeadlineKind.WARN and actor:
            table.warned = True
            self.call_player(actor, Notice.HURRY)
        elif deadline.duty is DeadlineKind.ALERT:
            for seat, notice in await take_alert(self.tx, table):
                self.call_player(seat, notice)
            self.save()
        elif deadline.duty is DeadlineKind.END_OFFER:
            table.rematch = None
            self.show_change()
        elif not await self._no_answer_on_its_way(deadline.at):
            DEADLINE.set(self.tx, table.id, now + _LOOK_AGAIN)
        elif deadline.duty is DeadlineKind.FLAG:
            await self.apply(Ruling.FLAG, now)
        elif table.adjournment:
            await self.close(AbortReason.ABANDONED)
        elif table.begun:
            await self.apply(Ruling.NEXT_GAME, now)
        else:
            await self.close(AbortReason.NOT_READY)

    async def _check_pages(self) -> None:
        """Give up on a page whose worker has died, or that has not said what it shows."""
        table = self.table
        table.page_due = None
        for seat in [seat for seat in table.people if table.pages[seat]]:
            served = await is_served(self.tx, table.pages[seat])
            if not served or table.is_waiting_to_show(seat):
                self.leave_page(seat)
                # It was sent the decision, so to wait for the chat would give it free time.
                if served:
                    await self.mark_shown([seat], table.cue)
        self.save()

    async def time_of_page_action(self, at: datetime) -> datetime:
        """When an action from a page counts as made.

        It does not wait for an outage to be recorded. So the clock of someone in the chat counts
        only as far as the bot surely worked, and time that is in doubt brings down no flag.
        """
        clock = self.table.match.clock
        if clock.started and not await self._lost.page_service():
            return min(at, max(clock.started, await outages.last_heard(self.tx)))
        return at - self._lost.in_doubt if clock.flagged(at) else at

    async def _no_answer_on_its_way(self, deadline: datetime) -> bool:
        """A player on a page does not depend on Telegram, so their worker's word is enough.

        It is enough for the next game too, whose clock waits for a player in the chat.
        """
        tx, table = self.tx, self.table
        if (service := await self._lost.page_service()) and not self._lost.in_doubt:
            waiting = await inbox_stream.waiting_since(tx, deadline, table.player_ids)
            return service.until > deadline and not waiting
        between_games = table.begun and table.waiting_since
        if between_games and any([await is_served(tx, page) for page in table.pages.values()]):
            return True
        return await outages.caught_up(tx, deadline, table.player_ids)

    async def _next_decision(self, before: Match) -> None:
        table, match = self.table, self.table.match
        table.cue += 1
        table.draft, table.pauses, table.waiting_since, table.page_due = (), 0, None, None
        table.events += len(match.events)
        table.restored = table.moved = False
        if table.computer:
            table.computer = Computer(level=table.computer.level)
        if table.computers_turn:
            Job.MOVE.post(self.tx, table.id)
        fair_play.note(self.tx, table)
        if match.events and isinstance(match.events[0], Opened):
            # In a relaxed match a player may not have looked since the last game ended.
            last = [event for event in table.story[-1:] if isinstance(event, GameResult)]
            table.story = () if table.timed else tuple(last)
            if before.game.number == 0 and not table.computer:
                await opponents.note_meeting(self.tx, table)
        table.games += tuple(event for event in match.events if isinstance(event, GameResult))
        table.story = (table.story + match.events)[-STORY_LENGTH:]
        only_rolled = match.actor is not None and match.actor is before.actor and not match.events
        if not only_rolled:
            table.alerts, table.warned = None, False
        for screen in self.screens:
            screen.next_decision(only_rolled=only_rolled)
        if before.game.number == 0 and match.actor:
            for seat in (each for each in table.people if before.ready[each]):
                self.call_to_start(seat, table.pressed_at[seat])

    async def _finish(self, last_to_act: Seat | None) -> None:
        for screen in self.screens:
            await screen.ended(last_to_act)
        await finish_table(self.tx, self.table)

    async def _give_back_lost_time(self) -> None:
        """Give back what has been lost since time began to run: all the turn, if that is long."""
        table, downtime = self.table, self.table.downtime
        if not (table.live and (running_since := table.match.clock.started or table.waiting_since)):
            return
        lost = await self._lost.collect(running_since)
        if lost >= (outages.LONG if table.timed else _LONG_FOR_RELAXED):
            await self.restart_turn()
            table.restored = table.match.actor is not None
        elif lost and table.waiting_since:
            table.waiting_since += lost
        elif lost:
            await self.apply(Ruling.PAUSE_CLOCK, running_since)
            await self.apply(Ruling.START_CLOCK, running_since + lost)
        if lost or table.downtime != downtime:
            self.save()


async def _check_deadline(tx: Transaction, table_id: str) -> None:
    if referee := await Referee.at(tx, table_id):
        await referee.check_deadline()


async def recheck_tables(tx: Transaction) -> None:
    """Have every timed match checked at once after an outage, which credits it with the time."""
    for table_id in await seating.timed_tables(tx):
        DEADLINE.set(tx, table_id, tx.now - _LOOK_AGAIN)


DEADLINE = Timer("table", _check_deadline)
