"""An .ics file from Google, Yandex or Outlook."""

import re
from collections import defaultdict
from contextlib import suppress
from datetime import UTC, date, datetime, time, timedelta
from hashlib import blake2b
from html import unescape
from typing import Any
from zoneinfo import ZoneInfo, available_timezones

import recurring_ical_events
from icalendar import Calendar, use_zoneinfo

from bot.club.dates import YEARS_AHEAD, DateProblem, date_problem_text
from bot.club.details import MOST_DAYS, Details, EventKind, game_named, kind_named
from bot.club.files.entries import Entry, Listing, OutOfTime, Unusable, split_cancelled
from bot.decoding import decode
from bot.locales import Translator
from bot.text import shortened

REPEATS_AHEAD = timedelta(days=366)

_NIGHT = timedelta(hours=6)
"""An event that ends so soon after midnight does not take up that day."""
_MOST_EVENTS = 3000
_DAYS_APART = {"DAILY": 1, "WEEKLY": 7}
_REGULAR = {"FREQ", "COUNT", "INTERVAL", "WKST"}
_FOLD = re.compile(rb"\r?\n[ \t]")
_BREAK = re.compile(r"<br\s*/?>|</(?:p|li|div)>", re.IGNORECASE)
_TAG = re.compile(r"</?(?:a|b|i|u|p|ul|ol|li|div|span|html-blob|strong|em)\b[^<>]*>", re.IGNORECASE)


def read_calendar(tr: Translator, raw: bytes, now: datetime, zone: ZoneInfo) -> Listing:
    # A line may be folded in the middle of a letter's bytes.
    text = _tidied(decode(_FOLD.sub(b"", raw)))
    # This makes the library forget the zones that an earlier file defined.
    use_zoneinfo()  # type: ignore[no-untyped-call]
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
    listing, own_zone = Listing(tr), _text(calendars[0], "X-WR-TIMEZONE")
    if own_zone and own_zone not in available_timezones():
        unknown = tr("Its time zone is unknown: {zone}.", zone=shortened(own_zone, 40))
        for uid, events in [*groups.items()]:
            if any(map(_is_floating, events)):
                listing.complain(
                    f"«{shortened(_text(groups.pop(uid)[0], 'SUMMARY'), 40)}»", unknown
                )
        own_zone = ""
    if _text(calendars[0], "METHOD").upper() == "CANCEL":
        for event in (each for events in groups.values() for each in events):
            event["STATUS"] = "CANCELLED"
    for uid, events in groups.items():
        name = f"«{shortened(_text(events[0], 'SUMMARY'), 40) or '?'}»"
        try:
            if not (cause := _problem(tr, events)):
                _expand(listing, uid, events, now, zone, name, own_zone)
        except Unusable:
            raise
        except OutOfTime as stop:
            raise OutOfTime(name) from stop
        except Exception:
            cause = tr("Its date or its repeat rule cannot be read.")
        if cause:
            listing.complain(name, cause)
    return listing


def series_of(uid: str) -> str:
    """The short name under which a calendar's event, with all its dates, is remembered."""
    return blake2b(uid.encode(), digest_size=8).hexdigest()


def _tidied(text: str) -> str:
    """Without what editors and some programs add: spaces at line ends and in rules, empty rules."""
    text = re.sub(r"(?m)(?<![ \t])[ \t]+$", "", re.sub(r"\n[ \t]", "", text))
    text = re.sub(r"(?mi)^(?:RRULE|EXDATE|RDATE):.*", lambda m: re.sub(r"\s|[;,]$", "", m[0]), text)
    return re.sub(r"(?mi)^(?:RRULE|EXDATE|RDATE|DTEND)(?:;[^:\n]*)?:\n", "", text)


def _is_private(event: Any) -> bool:
    return _text(event, "CLASS").upper() in ("PRIVATE", "CONFIDENTIAL")


def _is_floating(event: Any) -> bool:
    with suppress(Exception):
        return isinstance(start := event["DTSTART"].dt, datetime) and start.tzinfo is None
    return False


def _problem(tr: Translator, events: list[Any]) -> str:
    for event in events:
        start = event["DTSTART"]
        if _is_private(event) and "RECURRENCE-ID" not in event:
            return tr("It is marked as private.")
        named_zone = start.params.get("TZID")
        if named_zone and _is_floating(event):
            return tr("Its time zone is unknown: {zone}.", zone=shortened(named_zone, 40))
        if any(name in ("RRULE", "EXDATE", "RDATE") for name, _ in event.errors):
            return tr("Its date or its repeat rule cannot be read.")
        for rule in event.rrules:
            often = rule["FREQ"][0] in ("HOURLY", "MINUTELY", "SECONDLY")
            if often or any(len(rule.get(by, [])) > 1 for by in ("BYHOUR", "BYMINUTE", "BYSECOND")):
                return tr("It repeats more than once a day.")
            if rule.get("INTERVAL", [1])[0] < 1:
                return tr("Its date or its repeat rule cannot be read.")
    return "" if any(_text(event, "SUMMARY") for event in events) else tr("The title is missing.")


def _expand(
    listing: Listing,
    uid: str,
    events: list[Any],
    now: datetime,
    zone: ZoneInfo,
    name: str,
    own_zone: str,
) -> None:
    alone = Calendar({"X-WR-TIMEZONE": own_zone} if own_zone else {})
    for event in events:
        alone.add_component(event)
    repeats = any(key in event for event in events for key in ("RRULE", "RDATE", "RECURRENCE-ID"))
    first = max(now, min(_moment(event["DTSTART"].dt, zone) for event in events))
    if first.year > now.year + YEARS_AHEAD:
        listing.complain(
            name, listing.tr("That is more than {years} years ahead.", years=YEARS_AHEAD)
        )
        return
    series = series_of(uid)
    if all(_is_over(event, now, zone) for event in events):
        listing.whole.append(series)
        listing.past += 1
        return
    span = (now.astimezone(zone), (first + REPEATS_AHEAD).astimezone(zone))
    coming = 0
    for event in recurring_ical_events.of(alone).between(*span):
        entry = _entry(event, _text(events[0], "SUMMARY"), zone)
        if entry.details.closes_at <= now:
            continue
        coming += 1
        # By the day, so that a series moved to another hour keeps its sign-ups.
        slot = _moment(event["RECURRENCE-ID"].dt, zone).astimezone(zone).date() if repeats else ""
        entry.uid, entry.series = f"{series}/{slot}", series if repeats else None
        entry.cleared = ["days"] * any(
            key in each for each in events for key in ("DTEND", "DURATION")
        )
        where = f"{name} {entry.details.start.astimezone(zone):%d.%m.%Y}" if repeats else name
        if _is_private(event):
            listing.complain(where, listing.tr("It is marked as private."))
        elif entry.details.days > MOST_DAYS:
            listing.complain(name, date_problem_text(listing.tr, DateProblem.ODD_SPAN))
        else:
            listing.add(entry, name)
    # A file that holds only some changed dates of a series says nothing of the others.
    if any("RECURRENCE-ID" not in event for event in events):
        listing.whole.append(series)
    listing.past += not coming


def _entry(event: Any, series_title: str, zone: ZoneInfo) -> Entry:
    start, end = event["DTSTART"].dt, _moment(event.end, zone) - _NIGHT
    # Outlook writes a whole day as midnight to midnight.
    if isinstance(start, datetime) and _text(event, "X-MICROSOFT-CDO-ALLDAYEVENT") == "TRUE":
        start, end = start.date(), _moment(event.end.date(), zone) - _NIGHT
    title, cancelled = split_cancelled(_text(event, "SUMMARY") or series_title)
    note = unescape(_TAG.sub("", _BREAK.sub("\n", str(event.get("DESCRIPTION", ""))))).strip()
    begins = _moment(start, zone)
    details = Details(
        title=title,
        start=begins,
        all_day=not isinstance(start, datetime),
        game=game_named(title),
        venue=_text(event, "LOCATION"),
        # The bot's own calendar file describes an event by its fee and link too.
        note="" if _text(event, "UID").endswith("@nardy") else note,
        kind=(kind := kind_named(title)) or EventKind.TOURNAMENT,
        days=max((end.astimezone(zone).date() - begins.astimezone(zone).date()).days + 1, 1),
    )
    cancelled = cancelled or _text(event, "STATUS").upper() == "CANCELLED"
    return Entry(
        details=details,
        cancelled=cancelled,
        timeless=details.all_day,
        game_guessed=True,
        kind_known=kind is not None,
    )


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
