"""The files that the club hands out: a calendar entry, and a list of entrants for Excel."""

import csv
import re
from datetime import datetime, timedelta
from io import StringIO
from zoneinfo import ZoneInfo

from icalendar import Calendar, Event

from bot.club.events import ClubEvent
from bot.locales import Translator
from bot.text import lines
from bot.users import Player

_USUAL_DURATION = timedelta(hours=3)
_NOT_TEXT = re.compile(r"[=+\-@＝＋－＠#]|[.,(]?\d|(true|false|истина|ложь)$", re.IGNORECASE)
"""How a cell begins that Excel would run as a formula, or turn into a number or a date."""


def calendar_file(
    tr: Translator, event: ClubEvent, zone: ZoneInfo, link: str, now: datetime
) -> bytes:
    details, entry = event.details, Event()
    if details.all_day:
        day = details.start.astimezone(zone).date()
        span: dict[str, object] = {"dtstart": day, "dtend": day + timedelta(days=details.days)}
    else:
        span = {
            "dtstart": details.start,
            "dtend": details.start + timedelta(days=details.days - 1) + _USUAL_DURATION,
        }
    fee = tr("💳 Fee: {fee}", fee=details.fee) if details.fee else ""
    # The same UID with a higher sequence makes a calendar replace its entry after a change.
    fields = span | {
        "uid": f"{event.id}@nardy",
        "sequence": event.revision,
        "dtstamp": now,
        "summary": details.title,
        "location": details.venue,
        "description": lines(fee, details.note, link),
        "url": link,
    }
    for name, value in fields.items():
        if value != "":
            entry.add(name, value)
    calendar = Calendar()
    calendar.add("prodid", "-//nardy//bot//RU")
    calendar.add("version", "2.0")
    calendar.add_component(entry)
    return bytes(calendar.to_ical())


def entrants_file(tr: Translator, event: ClubEvent, players: list[Player]) -> bytes:
    rows: list[list[object]] = [[tr("No."), tr("Name"), "Telegram", tr("Status")]]
    for number, player in enumerate(players, start=1):
        status = tr("on the list") if player.id in event.entrants else tr("waiting")
        address = f"t.me/{player.username}" if player.username else ""
        rows.append([number, as_text(player.name), address, status])
    return csv_file(rows)


def as_text(name: str) -> str:
    """Someone's own words as a cell that Excel leaves as it is."""
    return f"'{name}" if _NOT_TEXT.match(name) else name


def csv_file(rows: list[list[object]]) -> bytes:
    """CSV for Russian Excel, which needs semicolons, and a byte-order mark to know it is UTF-8."""
    text = StringIO()
    csv.writer(text, delimiter=";").writerows(rows)
    return text.getvalue().encode("utf-8-sig")
