"""The referee makes every change to a table, with all that must follow it in the same
transaction: the log, the next deadline, the screens and the notice to other workers."""

from collections.abc import Collection
from datetime import datetime, timedelta
from typing import Self

from bot.matches import computer_load, fair_play, opponents
from bot.matches.action_log import log_action
from bot.matches.deadlines import next_check, page_deadline, plan_alerts, plan_ready_alerts
from bot.matches.finish import finish_table
from bot.matches.lost_time import LostTime
from bot.matches.occasions import Occasion
from bot.matches.table import AbortReason, Computer, Table, save_table
from bot.matches.table_events import (
    AttentionNeeded,
    Changed,
    MatchEnded,
    NextDecision,
    TurnRestarted,
)
from bot.storage import Job, Transaction, outages, set_timer
from bot.storage.channels import announce
from bot.timekeeping import LEAST_STALL_SECONDS
from bot.users import guest_limits, quiet_hours, tell
from engine.verdicts import Level
from rules import Action, Call, Forfeit, GameResult, Match, Opened, Phase, Played, Ruling, Say, Seat

DEADLINE_TIMER = "table"
EVENTS_KEPT = 12
FREE_PAUSES = 8
"""Redraws in one decision that stop the clock. Without a bound, tapping would freeze it."""

_LONG_FOR_RELAXED = timedelta(minutes=10)
"""Outages of this length restart a relaxed turn."""
_STILL_LOOKING = timedelta(seconds=15)
_NONE, _STALL = timedelta(0), timedelta(seconds=LEAST_STALL_SECONDS)


class Referee:
    """One table within one transaction. It trusts its caller: screens go through `actions`."""

    def __init__(self, tx: Transaction, table: Table) -> None:
        self.tx = tx
        self.table = table
        self.lost_time = LostTime(tx, table)

    @classmethod
    async def at(cls, tx: Transaction, table_id: str) -> Self | None:
        """Load a table, and give back any time that an outage has taken from it."""
        if (table := await tx.load(Table, table_id)) is None:
            return None
        referee = cls(tx, table)
        await referee.give_back_lost_time()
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
            await self.show_change()
        self.save()
        await self.roll_unasked(at)
        if table.computer and table.match.phase is Phase.READY and not table.match.ready.black:
            await self.apply(Say(Seat.BLACK, Call.READY), at)

    async def roll_unasked(self, at: datetime) -> None:
        """Roll for a player on turn who has switched off the question about the cube."""
        match = self.table.match
        if match.phase is Phase.ROLL and match.actor and self.table.auto_roll[match.actor]:
            await self.apply(Say(match.actor, Call.ROLL), at)
            if self.table.match.phase is Phase.MOVE and not self.table.match.events:
                self.table.unthrown = self._throws_by_hand(match.actor)

    async def close(self, abort_reason: AbortReason) -> None:
        """End the match with no result."""
        self.table.abort_reason = abort_reason
        await self._finish(None)
        await self.show_change()

    async def mark_shown(
        self, seats: Collection[Seat], version: int, ago: timedelta = _NONE
    ) -> None:
        """Note that those players were shown that version of the match, so long ago.

        A turn's time starts when its player has, and the wait for Ready when both have.
        """
        table, actor, now = self.table, self.table.match.actor, self.tx.now
        if not table.live or table.adjournment or version != table.version:
            return
        if table.match.clock.started or table.waiting_since or (actor and actor not in seats):
            return
        for seat in seats:
            table.shown = table.shown.set(seat, version)
        table.downtime, table.page_due = await outages.downtime(self.tx), None
        table.settled_until = table.came_to_page = None
        if actor:
            ago = ago if _NONE < ago < _STALL else _NONE
            self._rule_on_clock(Ruling.START_CLOCK, await outages.start_of_wait(self.tx) - ago)
            if not table.timed and table.alerts is None:
                zone = await quiet_hours.zone_of(self.tx, table.players[actor].id)
                table.alerts = plan_alerts(table, actor, now, zone)
        elif all(table.shown[seat] == version for seat in table.people):
            table.waiting_since, table.alerts = now, plan_ready_alerts(table, now)
        self.save()

    async def pause_for_redraw(self, seat: Seat, at: datetime) -> None:
        """Stop the clock of the player on turn until a slow screen has been shown again."""
        table = self.table
        if table.awaited is seat and table.pauses < FREE_PAUSES:
            table.pauses += 1
            await self.pause_until_shown(at)

    async def pause_until_shown(self, at: datetime) -> None:
        self.table.version += 1
        await self.apply(Ruling.PAUSE_CLOCK, at)

    async def restart_turn(self) -> None:
        """Give the turn's time back, and count it again once the decision has been shown."""
        table = self.table
        await self.apply(Ruling.RESTORE_CLOCK, self.tx.now)
        table.version += 1
        table.waiting_since, table.alerts, table.warned = None, None, False
        await self.tx.emit(TurnRestarted(table))
        self.save()

    def note_press(self, seat: Seat, at: datetime) -> None:
        """Note that a player is looking at a relaxed or unbegun match, and needs no nudge."""
        table = self.table
        if not (table.timed and table.begun):
            table.pressed_at = table.pressed_at.set(seat, at)
            if table.alerts and table.match.actor is seat:
                table.alerts = [each for each in table.alerts if each.notice is not Occasion.TURN]
            self.save()

    async def show_change(self, seat: Seat | None = None) -> None:
        """Save a change within a decision, and show it to that player or to both."""
        await self.tx.emit(Changed(self.table, seat))
        self.save()

    async def call_player(self, seat: Seat, occasion: Occasion) -> None:
        notice = AttentionNeeded(self.table, seat, occasion)
        await tell(self.tx, self.table.players[seat].id, notice)
        self.save()

    async def call_to_start(self, seat: Seat, ready_at: datetime | None) -> None:
        """Call a player who has been ready since that moment, if clocks are about to run."""
        if self.table.timed and not (ready_at and self.tx.now - ready_at < _STILL_LOOKING):
            await self.call_player(seat, Occasion.START)

    def save(self) -> None:
        self.table.page_due = page_deadline(self.table, self.tx.now)
        save_table(self.tx, self.table)
        set_timer(self.tx, DEADLINE_TIMER, self.table.id, next_check(self.table, self.tx.now))
        announce(self.tx, self.table.id)

    async def engine_turn(self, level: Level) -> datetime:
        """When an engine may answer at this table, which is one against the computer."""
        return await guest_limits.engine_turn(self.tx, self.table.players.white.id, level)

    async def replan_alerts(self) -> None:
        """Move a relaxed turn's nudge and warning after its player has changed time zone."""
        table, actor = self.table, self.table.match.actor
        if actor and table.alerts and table.match.clock.started:
            pending = {alert.notice for alert in table.alerts}
            zone = await quiet_hours.zone_of(self.tx, table.players[actor].id)
            planned = plan_alerts(table, actor, self.tx.now, zone)
            table.alerts = [alert for alert in planned if alert.notice in pending]
            self.save()

    async def _next_decision(self, before: Match) -> None:
        table, match = self.table, self.table.match
        table.version += 1
        table.draft, table.pauses, table.waiting_since, table.page_due = (), 0, None, None
        table.events += len(match.events)
        table.restored = table.moved = False
        table.unthrown = table.has_new_roll(before) and self._throws_by_hand(match.game.turn)
        if table.computer:
            table.computer = Computer(level=table.computer.level)
        if table.computer and table.computers_turn:
            Job.MOVE.post(self.tx, table.id, await self.engine_turn(table.computer.level))
        fair_play.note(self.tx, table)
        computer_load.note(self.tx, table)
        if match.events and isinstance(match.events[0], Opened):
            # In a relaxed match a player may not have looked since the last game ended.
            last = [event for event in table.last_events[-1:] if isinstance(event, GameResult)]
            table.last_events = () if table.timed else tuple(last)
            if before.game.number == 0 and not table.computer:
                await opponents.note_meeting(self.tx, table)
        table.games += tuple(event for event in match.events if isinstance(event, GameResult))
        table.last_events = (table.last_events + match.events)[-EVENTS_KEPT:]
        choosers = {e.seat for e in table.last_events if isinstance(e, Played) and not e.forced}
        table.both_moved |= len(choosers) == 2
        only_rolled = match.actor is not None and match.actor is before.actor and not match.events
        if not only_rolled:
            table.alerts, table.warned = None, False
        await self.tx.emit(NextDecision(table, only_rolled))
        if before.game.number == 0 and match.actor:
            for seat in (each for each in table.people if before.ready[each]):
                await self.call_to_start(seat, table.pressed_at[seat])

    def _rule_on_clock(self, ruling: Ruling, at: datetime) -> None:
        """Start or pause a clock at a moment when its flag cannot have fallen."""
        self.table.match = self.table.match.apply(ruling, at)
        log_action(self.tx, self.table, ruling, at)

    def _throws_by_hand(self, seat: Seat) -> bool:
        """A board in the chat shows the dice at once."""
        return self.table.pages[seat] is not None or self.table.is_guest(seat)

    async def _finish(self, last_to_act: Seat | None) -> None:
        await self.tx.emit(MatchEnded(self.table, last_to_act))
        await finish_table(self.tx, self.table)

    async def give_back_lost_time(self) -> None:
        """Give back what has been lost since time began to run: all the turn, if that is long."""
        table, downtime = self.table, self.table.downtime
        if not (table.live and (running_since := table.match.clock.started or table.waiting_since)):
            return
        lost = await self.lost_time.collect(running_since)
        if lost >= (outages.LONG if table.timed else _LONG_FOR_RELAXED):
            await self.restart_turn()
            table.restored = table.match.actor is not None
        elif lost and table.waiting_since:
            table.waiting_since += lost
        elif lost:
            self.give_time(lost)
        if lost or table.downtime != downtime:
            self.save()

    def give_time(self, span: timedelta) -> None:
        """Give so much back to a clock that is running. The table has yet to be saved."""
        if started := self.table.match.clock.started:
            self._rule_on_clock(Ruling.PAUSE_CLOCK, started)
            self._rule_on_clock(Ruling.START_CLOCK, started + span)
