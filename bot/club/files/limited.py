"""Reading a schedule within a limit of processor time. A calendar of 1 KB can ask for minutes."""

import signal
from datetime import datetime
from enum import Enum, auto
from typing import NamedTuple
from zoneinfo import ZoneInfo

from bot.club.files import Listing, Unusable, read_schedule
from bot.club.files.entries import OutOfTime
from bot.locales import Language, Translator
from bot.match_formats import holds_match

READING_SECONDS = 5


class ReadRequest(NamedTuple):
    language: Language
    raw: bytes
    now: datetime
    zone: ZoneInfo
    seconds: float


class Found(Enum):
    MATCH = auto()


def read_unless_match(request: ReadRequest) -> Listing | Unusable | Found:
    return Found.MATCH if holds_match(request.raw) else read_limited(request)


def read_limited(request: ReadRequest) -> Listing | Unusable:
    """The schedule, or why it cannot be used. Only a main thread can call it."""
    tr = Translator(request.language)

    def stop(*_: object) -> None:
        raise OutOfTime

    signal.signal(signal.SIGPROF, stop)
    try:
        signal.setitimer(signal.ITIMER_PROF, request.seconds)
        return read_schedule(tr, request.raw, request.now, request.zone)
    except OutOfTime as error:
        return too_slow(tr, *error.args)
    except MemoryError:
        return out_of_memory(tr)
    except Unusable as refusal:
        return refusal
    finally:
        signal.setitimer(signal.ITIMER_PROF, 0)


def out_of_memory(tr: Translator) -> Unusable:
    return Unusable(
        tr(
            "The sheet is too large to read. A cell may be filled far from the table: copy the "
            "table to a new file."
        )
    )


def too_slow(tr: Translator, event: str = "") -> Unusable:
    text = tr(
        "Reading the file took over {n} s, so I stopped. Send only the coming tournaments.",
        n=READING_SECONDS,
    )
    where = tr("I had reached {event}: check how it repeats.", event=event) if event else ""
    return Unusable(f"{text} {where}".strip())
