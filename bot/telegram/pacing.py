"""How often Telegram may be called."""

from dataclasses import dataclass
from datetime import datetime, timedelta

# A second longer than Telegram's minute, to absorb uneven latency.
_WINDOW = timedelta(seconds=61)
_LARGEST_BURST = 3


@dataclass(frozen=True)
class Pace:
    """A short burst and then even spacing, with at most `rate` calls in any minute."""

    rate: int

    @property
    def burst(self) -> int:
        return min(max(self.rate // 6, 1), _LARGEST_BURST)

    @property
    def interval(self) -> timedelta:
        return _WINDOW / (self.rate - self.burst + 1)

    def after_call(self, was_free_at: datetime, now: datetime) -> datetime:
        """When the next call may start, given one that has just been made."""
        return max(was_free_at, now - self.interval * (self.burst - 1)) + self.interval


@dataclass(frozen=True)
class Pacing:
    private: Pace
    group: Pace
    overall: Pace
