"""When a table next needs attention that no player has asked for."""

from datetime import datetime, timedelta
from enum import Enum, auto
from typing import NamedTuple

from bot.play.tables import Table
from rules.clock import GRACE

READY_WAIT = timedelta(minutes=10)
NEXT_GAME_WAIT = timedelta(seconds=30)

_WARNING = timedelta(seconds=10)
_QUICK_MOVE = timedelta(seconds=5)
"""With an all but empty bank, a warning would otherwise come with every board."""


class Duty(Enum):
    WARN = auto()
    FLAG = auto()
    END_WAIT = auto()


class Deadline(NamedTuple):
    at: datetime
    duty: Duty


def next_deadline(table: Table) -> Deadline | None:
    clock, actor = table.match.clock, table.match.actor
    if not table.live:
        return None
    if table.waiting_since:
        wait = NEXT_GAME_WAIT if table.begun else READY_WAIT
        return Deadline(table.waiting_since + wait, Duty.END_WAIT)
    if not (actor and clock.started and clock.runs_out):
        return None
    warn_at = max(clock.runs_out - _WARNING, clock.started - clock.spent + _QUICK_MOVE)
    if table.board_of(actor).notice is None and warn_at < clock.runs_out:
        return Deadline(warn_at, Duty.WARN)
    return Deadline(clock.runs_out + GRACE, Duty.FLAG)
