"""Every change to a table, with all that must follow it: log, deadline, redraws and notices."""

from datetime import datetime, timedelta
from typing import Self

from bot.engine_jobs.jobs import Job
from bot.matches import fair_play, finish, opponents, seating
from bot.matches.deadlines import DeadlineKind, next_deadline, plan_alerts
from bot.matches.table import (
    KEEP_FINISHED,
    AbortReason,
    Alert,
    BoardMessage,
    Computer,
    Notice,
    Panel,
    Table,
    log_action,
)
from bot.play.board_requests import DueNotice, StaleBoard
from bot.play.board_view import keys_to_view
from bot.storage import outages
from bot.storage.store import Transaction
from bot.storage.timers import Timer
from bot.telegram.messages import Removal
from bot.users import quiet_hours
from rules import (
    Action,
    Call,
    GameResult,
    Match,
    Opened,
    Phase,
    Ruling,
    Say,
    Seat,
)

STORY_LENGTH = 12
FREE_PAUSES = 8
"""Redraws in one decision that stop the clock. Without a bound, tapping would freeze it."""

_LOOK_AGAIN = timedelta(milliseconds=250)
_SHORT_OUTAGE = timedelta(minutes=10)
"""A relaxed turn is only credited with less downtime than this: else it might never run out."""


class Referee:
    def __init__(self, tx: Transaction, table: Table) -> None:
        self.tx = tx
        self.table = table
        self._applied: list[Action] = []

    @classmethod
    async def at(cls, tx: Transaction, table_id: str) -> Self | None:
        """The table, with any time that an outage took already given back."""
        if (table := await tx.load(Table, table_id)) is None:
            return None
        referee = cls(tx, table)
        running_since = table.match.clock.started or table.waiting_since
        if table.live and running_since:
            if not table.timed:
                await referee._credit_downtime()
            elif await outages.outage_since(tx, running_since):
                await referee._make_up_for_outage()
        return referee

    async def apply(self, action: Action, at: datetime) -> None:
        table, before = self.table, self.table.match
        match = table.match = before.apply(action, at)
        log_action(self.tx, table, action, at)
        self._applied.append(action)
        if match.decision != before.decision:
            await self._next_decision(before)
            if match.result:
                await self._finish(None if isinstance(action, Ruling) else action.seat)
        elif (match.ready, match.dice) != (before.ready, before.dice):
            self.redraw(*table.boards)
        self.save()
        await self.roll_unasked(at)
        if (
            table.computer
            and self.table.match.phase is Phase.READY
            and not self.table.match.ready.black
        ):
            await self.apply(Say(Seat.BLACK, Call.READY), at)

    async def roll_unasked(self, at: datetime) -> None:
        match = self.table.match
        if match.phase is Phase.ROLL and match.actor and self.table.auto_roll[match.actor]:
            await self.apply(Say(match.actor, Call.ROLL), at)

    async def refresh(self, board: BoardMessage, seat: Seat, at: datetime) -> None:
        """Redraw within a decision. The player on turn is not charged for the wait."""
        table = self.table
        if table.awaits(board) and table.match.actor is seat and table.pauses < FREE_PAUSES:
            table.pauses += 1
            table.cue += 1
            await self.apply(Ruling.PAUSE_CLOCK, at)
        self.redraw(board)

    async def restart_turn(self) -> None:
        """Give the turn's time back, and count it again once the boards have been shown."""
        table = self.table
        await self.apply(Ruling.RESTORE_CLOCK, self.tx.now)
        table.cue += 1
        table.waiting_since = table.alerts = None
        self.clear_notices()
        self.redraw(*table.boards)

    async def close(self, closure: AbortReason) -> None:
        self.table.closure = closure
        await self._clear_away()
        self.redraw(*self.table.boards)

    def note_press(self, seat: Seat, at: datetime) -> None:
        table = self.table
        if not table.timed:
            table.pressed_at = table.pressed_at.set(seat, at)
            if table.alerts and table.match.actor is seat:
                table.alerts = [alert for alert in table.alerts if alert.notice is not Notice.TURN]
            self.save()

    def repost(self, board: BoardMessage) -> None:
        """The clock runs on: the old board works until the new one is there."""
        board.reposts += 1
        board.panel = Panel.PLAY
        if board.notice in (Notice.TURN, Notice.RESULT, Notice.RESUME):
            self._remove_notice(board)
        self.redraw(board)

    def redraw(self, *boards: BoardMessage) -> None:
        table, needs = self.table, keys_to_view(self.table)
        for board in boards:
            slip = StaleBoard(place=board.place, table=table.id, timed=table.timed, needs=needs)
            slip.post(self.tx)
        self.save()

    def notify(self, seat: Seat, notice: Notice) -> None:
        board = self.table.board_of(seat)
        self._remove_notice(board)
        board.notice, board.notified = notice, seat
        DueNotice(place=board.place, table=self.table.id, timed=self.table.timed).post(self.tx)
        self.save()

    def clear_notices(self) -> None:
        for board in self.table.boards:
            self._remove_notice(board)

    def save(self) -> None:
        self.tx.save(self.table, None if self.table.live else KEEP_FINISHED)
        deadline = next_deadline(self.table)
        DEADLINE.set(self.tx, self.table.id, deadline.at if deadline else None)

    async def note_shown(self, board: BoardMessage, cue: int) -> None:
        """Time runs from the moment when Telegram accepts the board that asks the question."""
        table, actor, now = self.table, self.table.match.actor, self.tx.now
        if not table.live or table.adjournment or cue != table.cue or board.shown == cue:
            return
        if actor and not table.awaits(board):
            return
        board.shown = cue
        if not table.timed:
            table.downtime = await outages.downtime(self.tx)
        if actor:
            await self.apply(Ruling.START_CLOCK, now)
            if not table.timed and table.alerts is None:
                zone = await quiet_hours.zone_of(self.tx, table.sitters[actor].id)
                table.alerts = plan_alerts(table, actor, now, zone)
        elif all(each.shown == cue for each in table.boards):
            table.waiting_since = now
        self.save()

    async def replan_alerts(self) -> None:
        """After a player has chosen another time zone."""
        table, actor = self.table, self.table.match.actor
        if actor and table.alerts and table.match.clock.started:
            pending = {alert.notice for alert in table.alerts}
            zone = await quiet_hours.zone_of(self.tx, table.sitters[actor].id)
            planned = plan_alerts(table, actor, self.tx.now, zone)
            table.alerts = [alert for alert in planned if alert.notice in pending]
            self.save()

    async def check_deadline(self) -> None:
        table, actor, now = self.table, self.table.match.actor, self.tx.now
        if (deadline := next_deadline(table)) is None:
            return
        if deadline.at > now:
            DEADLINE.set(self.tx, table.id, deadline.at)
        elif deadline.duty is DeadlineKind.WARN and actor:
            self.notify(actor, Notice.HURRY)
        elif deadline.duty is DeadlineKind.ALERT and actor:
            await self._alert(actor)
        elif not await outages.caught_up(self.tx, deadline.at):
            DEADLINE.set(self.tx, table.id, now + _LOOK_AGAIN)
        elif deadline.duty is DeadlineKind.FLAG:
            await self.apply(Ruling.FLAG, now)
        elif table.adjournment:
            await self.close(AbortReason.ABANDONED)
        elif table.begun:
            await self.apply(Ruling.NEXT_GAME, now)
        else:
            await self.close(AbortReason.NOT_READY)

    async def _next_decision(self, before: Match) -> None:
        """The match asks a new question."""
        table, match = self.table, self.table.match
        table.cue += 1
        table.draft, table.pauses, table.waiting_since = (), 0, None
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
        # The opponent learns the dice along with the play, which saves an edit.
        just_rolled = match.actor is not None and match.actor is before.actor and not match.events
        boards = [board for board in table.boards if table.awaits(board) or not just_rolled]
        for board in boards:
            board.panel = Panel.PLAY
        if not just_rolled:
            table.alerts = None
            self.clear_notices()
        self.redraw(*boards)

    async def _finish(self, last_to_press: Seat | None) -> None:
        table = self.table
        await self._clear_away()
        if not table.timed and (last_to_press is None or not table.computer):
            for seat in set(table.people) - {last_to_press}:
                self.notify(seat, Notice.RESULT)

    async def _clear_away(self) -> None:
        self.clear_notices()
        await finish.finish_table(self.tx, self.table, self._applied)

    async def _alert(self, actor: Seat) -> None:
        table, now = self.table, self.tx.now
        alert, *later = table.alerts or []
        zone = await quiet_hours.zone_of(self.tx, table.sitters[actor].id)
        if alert.notice is Notice.TURN and quiet_hours.is_night(now, zone):
            later.insert(0, Alert(quiet_hours.not_before_morning(now, zone), alert.notice))
        else:
            self.notify(actor, alert.notice)
        table.alerts = later
        self.save()

    async def _make_up_for_outage(self) -> None:
        await self.restart_turn()
        self.table.restored = self.table.match.actor is not None

    async def _credit_downtime(self) -> None:
        table, now = self.table, self.tx.now
        if not (owed := await outages.downtime(self.tx) - table.downtime):
            return
        table.downtime += owed
        if owed >= _SHORT_OUTAGE:
            await self._make_up_for_outage()
        elif table.match.clock.started and not table.match.clock.flagged(now - owed):
            await self.apply(Ruling.PAUSE_CLOCK, now - owed)
            await self.apply(Ruling.START_CLOCK, now)
        self.save()

    def _remove_notice(self, board: BoardMessage) -> None:
        if board.notice_id:
            Removal(place=board.place, message_id=board.notice_id).post(self.tx)
        board.notice = board.notified = board.notice_id = None


async def _check_deadline(tx: Transaction, table_id: str) -> None:
    if referee := await Referee.at(tx, table_id):
        await referee.check_deadline()


async def recheck_tables(tx: Transaction) -> None:
    """After an outage: have every running clock looked at, and so restored, at once."""
    for table_id in await seating.timed_tables(tx):
        DEADLINE.set(tx, table_id, tx.now - _LOOK_AGAIN)


DEADLINE = Timer("table", _check_deadline)
