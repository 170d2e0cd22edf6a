"""When a table next needs attention that no player has asked for."""

from datetime import datetime, timedelta
from enum import Enum, auto
from typing import NamedTuple
from zoneinfo import ZoneInfo

from bot.matches.occasions import Alert, Occasion
from bot.matches.table import Table
from bot.users import quiet_hours
from rules import Seat
from rules.clock import GRACE

READY_WAIT = timedelta(minutes=10)
NEXT_GAME_WAIT = timedelta(seconds=30)
LONG_WAIT = timedelta(days=3)
"""How long to wait for Ready in a relaxed match, and for the players of an adjourned one."""

SHOW_WAIT = timedelta(seconds=2)
"""How long a page has to confirm a decision. Then the time runs, and the chat takes over. A
guest who is on no page is waited for as long."""

_PAGE_CHECK = timedelta(seconds=5)
_LAST_CALL = timedelta(hours=12)
_STILL_THERE = timedelta(minutes=2)
"""Someone who pressed a button so lately is looking at the board, and needs no nudge yet."""
_WARNING = timedelta(seconds=10)
_QUICK_MOVE = timedelta(seconds=5)
"""No warning comes sooner into a turn, or an empty bank would bring one with every board."""


class DeadlineKind(Enum):
    WARN = auto()
    ALERT = auto()
    FLAG = auto()
    END_WAIT = auto()
    PAGE = auto()
    END_OFFER = auto()


class Deadline(NamedTuple):
    at: datetime
    kind: DeadlineKind


def ready_wait(table: Table) -> timedelta:
    return table.ready_wait or (READY_WAIT if table.timed else LONG_WAIT)


def next_deadline(table: Table) -> Deadline | None:
    deadline = _clock_deadline(table)
    if table.page_due and not (deadline and deadline.at <= table.page_due):
        return Deadline(table.page_due, DeadlineKind.PAGE)
    return deadline


def next_check(table: Table, now: datetime) -> datetime | None:
    """When the table's timer is to fire: at its deadline, or sooner to see that the page of the
    player on turn is still served."""
    deadline = next_deadline(table)
    if table.live and (awaited := table.awaited) and table.pages[awaited]:
        return min(deadline.at, now + _PAGE_CHECK) if deadline else now + _PAGE_CHECK
    return deadline.at if deadline else None


def page_deadline(table: Table, now: datetime) -> datetime | None:
    """When to see that a page has shown what it was sent."""
    if not table.match.clock.started:
        for seat in table.people:
            if (table.pages[seat] or table.is_guest(seat)) and table.is_waiting_to_show(seat):
                return min(table.page_due or now + SHOW_WAIT, now + SHOW_WAIT)
    return None


def _clock_deadline(table: Table) -> Deadline | None:
    clock, actor = table.match.clock, table.match.actor
    if not table.live:
        offered = table.rematch and not table.rematched and table.rematch_until
        return Deadline(offered, DeadlineKind.END_OFFER) if offered else None
    if table.adjournment:
        return Deadline(table.adjournment.since + LONG_WAIT, DeadlineKind.END_WAIT)
    if table.waiting_since and table.alerts:
        return Deadline(table.alerts[0].at, DeadlineKind.ALERT)
    if table.waiting_since:
        wait = NEXT_GAME_WAIT if table.begun else ready_wait(table)
        return Deadline(table.waiting_since + wait, DeadlineKind.END_WAIT)
    if not (actor and clock.started and clock.runs_out):
        return None
    if table.alerts:
        return Deadline(table.alerts[0].at, DeadlineKind.ALERT)
    warn_at = max(clock.runs_out - _WARNING, clock.started - clock.spent + _QUICK_MOVE)
    if table.timed and not table.warned and warn_at < clock.runs_out:
        return Deadline(warn_at, DeadlineKind.WARN)
    return Deadline(clock.runs_out + GRACE, DeadlineKind.FLAG)


def plan_ready_alerts(table: Table, now: datetime) -> list[Alert]:
    """Two reminders to press Ready, for a relaxed match between people that has just been shown."""
    wait = ready_wait(table)
    if table.begun or table.computer or wait < LONG_WAIT:
        return []
    return [
        Alert(now + READY_WAIT, Occasion.READY),
        Alert(now + wait - 2 * _LAST_CALL, Occasion.READY),
    ]


def plan_alerts(table: Table, seat: Seat, now: datetime, zone: ZoneInfo) -> list[Alert]:
    """One nudge and one warning for a relaxed turn that has just begun, neither at night."""
    pressed_at, runs_out = table.pressed_at[seat], table.match.clock.runs_out
    assert runs_out
    nudge_at = max(now, pressed_at + _STILL_THERE) if pressed_at else now
    nudge = Alert(quiet_hours.not_before_morning(nudge_at, zone), Occasion.TURN)
    warning = Alert(quiet_hours.not_after_evening(runs_out - _LAST_CALL, zone), Occasion.HURRY)
    return [warning] if table.computer else [nudge, warning]
