"""Whether the inbox and the outbox are moving, in words for the operator."""

from collections.abc import Iterable
from datetime import datetime, timedelta

from bot.storage import Transaction, inbox_stream
from bot.storage.worker_loop import WorkerLoop
from bot.telegram.outbox import Outbox
from bot.telegram.outbox_items import Lane
from bot.timekeeping import from_millis, to_millis

_STALLED_AFTER = timedelta(seconds=30)


async def stalled_queue(tx: Transaction) -> str:
    """Which queue no worker has been taking work from, if any."""
    long_ago = tx.now - _STALLED_AFTER
    if (await inbox_stream.oldest_waiting(tx) or tx.now) < long_ago:
        return "the inbox has stopped: an update has waited for over 30 s"
    overall, bulk_resumes = await tx.fetch("MGET", "pace:overall", "pace:bulk")
    if from_millis(overall or 0) > long_ago:
        return ""
    for lane in Lane:
        paused = lane is Lane.BULK and from_millis(bulk_resumes or 0) > long_ago
        if not paused and await tx.fetch("ZCOUNT", lane, "-inf", to_millis(long_ago)):
            return "the outbox has stopped: a message has been due for over 30 s"
    return ""


def stalled_loop(loops: Iterable[WorkerLoop], now: datetime) -> str:
    """What keeps one of this worker's own loops from working, if anything does."""
    for loop in loops:
        if loop.trouble:
            return f"the {loop.signal} cannot take work from Redis ({loop.trouble})"
        if isinstance(loop, Outbox) and loop.unanswered:
            first, last = loop.unanswered[0], loop.unanswered[-1]
            if last - first > _STALLED_AFTER > now - last:
                return "the outbox has stopped: Telegram has taken no call for over 30 s"
    return ""
