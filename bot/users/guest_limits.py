"""How much guests may do. A guest costs nothing to make, so each limit also counts their network.

A network's limits leave room for a whole club on one Wi-Fi.
"""

from datetime import datetime, timedelta
from enum import StrEnum
from typing import NamedTuple

from bot.errors import Declined
from bot.locales import Translator
from bot.storage import Transaction
from bot.timekeeping import from_millis, to_millis
from bot.users.caller import Caller
from bot.users.players import Player, is_guest
from engine.verdicts import Level

_HOUR, _DAY = timedelta(hours=1), timedelta(days=1)

_ENGINE_SHARE = {Level.BEGINNER: 0.1, Level.AMATEUR: 0.1, Level.EXPERT: 0.25, Level.MASTER: 1.0}
"""The seconds of a network's time that one answer of an engine uses up."""
_ENGINE_BURST = timedelta(seconds=30)


class TooMany(Declined):
    """A limit on guests has been reached."""


class Limited(StrEnum):
    NEW_GUESTS = "guests"
    FORMS = "forms"
    MATCHES = "matches"
    SIGN_UPS = "sign-ups"
    BOOKINGS = "bookings"
    LINKS = "links"
    MESSAGES = "messages"
    ALERTS = "alerts"
    """Word of a booking to the organisers. Past it, a booking is only put on their list."""


class Limit(NamedTuple):
    guest_hourly: int
    network_hourly: int
    network_daily: int


LIMITS = {
    Limited.NEW_GUESTS: Limit(1, 100, 200),
    Limited.FORMS: Limit(200, 3000, 10_000),
    Limited.MATCHES: Limit(40, 300, 1000),
    Limited.SIGN_UPS: Limit(20, 150, 300),
    Limited.BOOKINGS: Limit(6, 50, 60),
    Limited.LINKS: Limit(10, 100, 200),
    Limited.MESSAGES: Limit(6, 10, 20),
    Limited.ALERTS: Limit(6, 10, 20),
}


async def spend(caller: Caller, kind: Limited) -> None:
    """Count one more of that kind against a guest and their network, or refuse it."""
    if refusal := await _try_to_spend(caller, kind):
        raise TooMany(refusal)


async def allows(caller: Caller, kind: Limited) -> bool:
    """Like `spend`, for something that is left out and not refused."""
    return not await _try_to_spend(caller, kind)


async def _try_to_spend(caller: Caller, kind: Limited) -> str:
    tx, tr, me, limit = caller.tx, caller.tr, caller.player, LIMITS[kind]
    if is_guest(me.id) and not me.organiser:
        counters = [(me.id, _HOUR), (me.network, _HOUR), (me.network, _DAY)]
    elif not me.id:
        counters = [(None, _HOUR), (me.network, _HOUR), (me.network, _DAY)]
    else:
        return ""
    counts = []
    for (who, span), most in zip(counters, limit, strict=True):
        if who is None:
            continue
        seconds = int(span.total_seconds())
        key = f"flood:{who}:{kind}:{seconds}:{int(tx.now.timestamp()) // seconds}"
        if (spent := int(await tx.read(key) or 0)) >= most:
            return _refusal(tr, kind, most, span, own=who == me.id)
        counts.append((key, spent + 1, "EX", seconds))
    for count in counts:
        tx.command("SET", *count)
    return ""


def _refusal(tr: Translator, kind: Limited, most: int, span: timedelta, *, own: bool) -> str:
    what = {
        Limited.NEW_GUESTS: tr("new guests"),
        Limited.MATCHES: tr("new matches and invites"),
        Limited.SIGN_UPS: tr("sign-ups"),
        Limited.BOOKINGS: tr("bookings of a lesson"),
        Limited.LINKS: tr("new private links"),
        Limited.MESSAGES: tr("messages to the organisers"),
    }.get(kind, tr("actions"))
    rate = tr("{n} an hour", n=most) if span == _HOUR else tr("{n} a day", n=most)
    if own:
        return tr("A guest's limit on {what} is {rate}. Try again later.", what=what, rate=rate)
    return tr(
        "The limit on {what} from one network is {rate}. Try later, or on another connection.",
        what=what,
        rate=rate,
    )


async def engine_turn(tx: Transaction, player_id: int, level: Level) -> datetime:
    """When an engine may work for that player. The guests of one network share a part of its
    time, so too many games slow down only their own computer."""
    if not (is_guest(player_id) and (guest := await tx.load(Player, player_id))):
        return tx.now
    key, share = f"pace:engines:{guest.network}", timedelta(seconds=_ENGINE_SHARE[level])
    used_until = max(from_millis(await tx.read(key) or 0), tx.now) + share
    tx.command("SET", key, to_millis(used_until), "EX", int(_HOUR.total_seconds()))
    return max(used_until - _ENGINE_BURST, tx.now)
