"""An .ics file from Google, Yandex or Outlook."""

import re
from collections import defaultdict
from datetime import UTC, date, datetime, time, timedelta
from hashlib import blake2b
from html import unescape
from typing import Any
from zoneinfo import ZoneInfo

import recurring_ical_events
from icalendar import Calendar

from bot.club.dates import YEARS_AHEAD
from bot.club.details import Details, game_named
from bot.club.files.entries import Entry, Listing, OutOfTime, Unusable
from bot.decoding import decode
from bot.locales import Translator
from bot.text import shortened

REPEATS_AHEAD = timedelta(days=366)

_EARLIEST_REPEAT = 1990
_MOST_EVENTS = 3000
_DAYS_APART = {"DAILY": 1, "WEEKLY": 7}
_REGULAR = {"FREQ", "COUNT", "INTERVAL", "WKST"}
_FOLD = re.compile(rb"\r?\n[ \t]")
_BREAK = re.compile(r"<br\s*/?>|</(?:p|li|div)>", re.IGNORECASE)
_TAG = re.compile(r"</?(?:a|b|i|u|p|ul|ol|li|div|span|html-blob|strong|em)\b[^>]*>", re.IGNORECASE)


def read_calendar(tr: Translator, raw: bytes, now: datetime, zone: ZoneInfo) -> Listing:
    # A line may be folded in the middle of a letter's bytes.
    text = decode(_FOLD.sub(b"", raw))
    try:
        calendars = Calendar.from_ical(text.strip().encode(), multiple=True)
    except Exception:  # the parser raises all kinds on a damaged file
        calendars = []
    groups: defaultdict[str, list[Any]] = defaultdict(list)
    for calendar in calendars:
        for event in calendar.walk("VEVENT"):
            groups[str(event.get("UID") or f"{event.get('SUMMARY')}{event.get('DTSTART')}")].append(
                event
            )
    if not groups:
        raise Unusable(
            tr("I found no events in that calendar. It may be damaged: export it again.")
        )
    if len(groups) > _MOST_EVENTS:
        raise Unusable(tr("The calendar has more than {n} events.", n=_MOST_EVENTS))
    listing = Listing(tr)
    for uid, events in groups.items():
        name = f"«{shortened(_text(events[0], 'SUMMARY'), 40) or '?'}»"
        try:
            if not (cause := _problem(tr, events)):
                _expand(listing, uid, events, now, zone, name)
        except Unusable:
            raise
        except OutOfTime as stop:
            raise OutOfTime(name) from stop
        except Exception:
            cause = tr("Its date or its repeat rule cannot be read.")
        if cause:
            listing.complain(name, cause)
    return listing


def _problem(tr: Translator, events: list[Any]) -> str:
    for event in events:
        start = event["DTSTART"]
        if str(event.get("CLASS", "")).upper() in ("PRIVATE", "CONFIDENTIAL"):
            return tr("It is marked as private.")
        named_zone = start.params.get("TZID")
        if named_zone and isinstance(start.dt, datetime) and start.dt.tzinfo is None:
            return tr("Its time zone is unknown: {zone}.", zone=shortened(named_zone, 40))
        if any(name in ("RRULE", "EXDATE", "RDATE") for name, _ in event.errors):
            return tr("Its date or its repeat rule cannot be read.")
        for rule in event.rrules:
            often = rule["FREQ"][0] in ("HOURLY", "MINUTELY", "SECONDLY")
            if often or any(len(rule.get(by, [])) > 1 for by in ("BYHOUR", "BYMINUTE", "BYSECOND")):
                return tr("It repeats more than once a day.")
            if start.dt.year < _EARLIEST_REPEAT or rule.get("INTERVAL", [1])[0] < 1:
                return tr("Its date or its repeat rule cannot be read.")
    return "" if any(_text(event, "SUMMARY") for event in events) else tr("The title is missing.")


def _expand(
    listing: Listing, uid: str, events: list[Any], now: datetime, zone: ZoneInfo, name: str
) -> None:
    alone = Calendar()
    for event in events:
        alone.add_component(event)
    repeats = any(key in event for event in events for key in ("RRULE", "RDATE", "RECURRENCE-ID"))
    first = max(now, min(_moment(event["DTSTART"].dt, zone) for event in events))
    if first.year > now.year + YEARS_AHEAD:
        listing.complain(
            name, listing.tr("That is more than {years} years ahead.", years=YEARS_AHEAD)
        )
        return
    series = blake2b(uid.encode(), digest_size=8).hexdigest()
    if all(_is_over(event, now, zone) for event in events):
        listing.whole.append(series)
        listing.past += 1
        return
    span = (now.astimezone(zone), (first + REPEATS_AHEAD).astimezone(zone))
    before = len(listing.entries)
    for event in recurring_ical_events.of(alone).between(*span):
        start, title = event["DTSTART"].dt, _text(event, "SUMMARY") or _text(events[0], "SUMMARY")
        details = Details(
            title=title,
            start=_moment(start, zone),
            all_day=not isinstance(start, datetime),
            game=game_named(title),
            venue=_text(event, "LOCATION"),
            note=unescape(
                _TAG.sub("", _BREAK.sub("\n", str(event.get("DESCRIPTION", ""))))
            ).strip(),
        )
        if details.closes_at > now:
            # By the day, so that a series moved to another hour keeps its sign-ups.
            slot = (
                _moment(event["RECURRENCE-ID"].dt, zone).astimezone(zone).date() if repeats else ""
            )
            cancelled = str(event.get("STATUS", "")).upper() == "CANCELLED"
            entry = Entry(details=details, uid=f"{series}/{slot}", cancelled=cancelled)
            entry.series = series if repeats else None
            listing.add(entry, name)
    listing.whole.append(series)
    listing.past += len(listing.entries) == before


def _is_over(event: Any, now: datetime, zone: ZoneInfo) -> bool:
    """Whether an event is plainly past, which saves walking through years of its repeats."""
    start, cutoff = _moment(event["DTSTART"].dt, zone), now - timedelta(days=2)

    def has_ended(rule: Any) -> bool:
        if "UNTIL" in rule:
            return _moment(rule["UNTIL"][0], zone) < cutoff
        days = _DAYS_APART.get(rule["FREQ"][0])
        if not (days and "COUNT" in rule and set(rule) <= _REGULAR):
            return False
        return bool(days * rule["COUNT"][0] * rule.get("INTERVAL", [1])[0] < (cutoff - start).days)

    return start < cutoff and "RDATE" not in event and all(map(has_ended, event.rrules))


def _moment(start: date, zone: ZoneInfo) -> datetime:
    """A calendar's date or time as a moment. One without a zone is in the club's."""
    moment = start if isinstance(start, datetime) else datetime.combine(start, time())
    return moment.replace(tzinfo=moment.tzinfo or zone).astimezone(UTC)


def _text(event: Any, name: str) -> str:
    return " ".join(str(event.get(name, "")).split())
