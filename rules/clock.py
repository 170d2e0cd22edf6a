"""A delay clock. It never ticks: it is a value that is handed the time."""

from dataclasses import dataclass
from datetime import datetime, timedelta
from enum import StrEnum

from rules.copying import replace
from rules.seats import BySeat, Seat

GRACE = timedelta(seconds=1)
"""The time allowed beyond an empty bank, for the press to travel."""

_NONE = timedelta(0)
_DELAY = timedelta(seconds=10)
_LEAST_RELAXED = timedelta(hours=1)


@dataclass(frozen=True)
class TimeControl:
    bank: timedelta
    """Each player's time for the whole match."""
    delay: timedelta
    """Free time on every turn, used before the bank."""

    @classmethod
    def blitz(cls, length: int, delay: timedelta = _DELAY) -> "TimeControl":
        return cls(timedelta(seconds=30) * length, delay)

    @classmethod
    def tournament(cls, length: int, delay: timedelta = _DELAY) -> "TimeControl":
        return cls(timedelta(minutes=2) * length, delay)

    @classmethod
    def relaxed(cls) -> "TimeControl":
        return cls(_NONE, timedelta(days=3))

    @property
    def timed(self) -> bool:
        """Whether the match is played at one sitting."""
        return self.delay < _LEAST_RELAXED


class Tempo(StrEnum):
    """The clocks that a player can choose from."""

    RELAXED = "relaxed"
    TOURNAMENT = "tournament"
    BLITZ = "blitz"

    def control(self, length: int, delay: timedelta = _DELAY) -> TimeControl:
        return {
            Tempo.RELAXED: TimeControl.relaxed(),
            Tempo.TOURNAMENT: TimeControl.tournament(length, delay),
            Tempo.BLITZ: TimeControl.blitz(length, delay),
        }[self]


@dataclass(frozen=True)
class Clock:
    """Both players' time. A bank is charged only when a turn ends, so a turn can be given back."""

    control: TimeControl
    banks: BySeat[timedelta]
    seat: Seat | None = None
    """Whose turn is being timed."""
    spent: timedelta = _NONE
    """The time used on this turn before the last pause."""
    started: datetime | None = None

    @classmethod
    def full(cls, control: TimeControl) -> "Clock":
        return cls(control, BySeat(control.bank, control.bank))

    def elapsed(self, now: datetime) -> timedelta:
        return self.spent + (max(now - self.started, _NONE) if self.started else _NONE)

    def delay_left(self, now: datetime) -> timedelta:
        return max(self.control.delay - self.elapsed(now), _NONE)

    def bank_left(self, seat: Seat, now: datetime | None = None) -> timedelta:
        """What is left of a bank at `now` or, with none, when the clock was last started."""
        if seat is not self.seat:
            return self.banks[seat]
        over = (self.elapsed(now) if now else self.spent) - self.control.delay
        return max(self.banks[seat] - max(over, _NONE), _NONE)

    @property
    def runs_out(self) -> datetime | None:
        """When the running bank reaches zero; the flag falls `GRACE` later."""
        if self.seat is None or self.started is None:
            return None
        return self.started + self.control.delay + self.banks[self.seat] - self.spent

    def flagged(self, now: datetime) -> bool:
        return self.runs_out is not None and now >= self.runs_out + GRACE

    def start(self, now: datetime) -> "Clock":
        return self if self.started or self.seat is None else replace(self, started=now)

    def pause(self, now: datetime) -> "Clock":
        return replace(self, spent=self.elapsed(now), started=None)

    def restore(self) -> "Clock":
        """Give back all of this turn's time."""
        return replace(self, spent=_NONE, started=None)

    def hand_to(self, seat: Seat | None, *, delay_used: timedelta = _NONE) -> "Clock":
        """Charge the paused turn and set up the next one, which waits for `start`."""
        banks = self.banks.set(self.seat, self.bank_left(self.seat)) if self.seat else self.banks
        return Clock(self.control, banks, seat, delay_used)
