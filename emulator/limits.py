"""How fast the bot may write to one chat. Sends and edits share the budget."""

from collections import defaultdict, deque
from datetime import datetime, timedelta
from math import ceil

from emulator.wire import TooManyRequests

MINUTE = timedelta(minutes=1)
PRIVATE_BURST = 5


class Limits:
    """The rate limits of chats, in calls a minute. None lifts a limit."""

    def __init__(self, private_rate: int | None, group_rate: int | None) -> None:
        self.private_rate = private_rate
        self.group_rate = group_rate
        self._bucket_full_at: dict[int, datetime] = {}
        self._recent: defaultdict[int, deque[datetime]] = defaultdict(deque)

    def spend(self, chat_id: int, now: datetime, messages: int = 1) -> None:
        """An album goes whole if its first photo may, and what follows waits for the rest."""
        if chat_id > 0 and self.private_rate is not None:
            self._take_token(chat_id, now, refill := MINUTE / self.private_rate)
            self._bucket_full_at[chat_id] += refill * (messages - 1)
        elif chat_id < 0 and self.group_rate is not None:
            self._enter_window(self._recent[chat_id], now, self.group_rate)
            self._recent[chat_id] += [now] * (messages - 1)

    def _take_token(self, chat_id: int, now: datetime, refill: timedelta) -> None:
        full_at = max(self._bucket_full_at.get(chat_id, now), now) + refill
        _refuse_until(full_at - PRIVATE_BURST * refill, now)
        self._bucket_full_at[chat_id] = full_at

    def _enter_window(self, recent: deque[datetime], now: datetime, rate: int) -> None:
        while recent and recent[0] + MINUTE <= now:
            recent.popleft()
        if len(recent) >= rate:
            _refuse_until(recent[-rate] + MINUTE, now)
        recent.append(now)


def _refuse_until(moment: datetime, now: datetime) -> None:
    if now < moment:
        raise TooManyRequests(ceil((moment - now).total_seconds()))
