"""The files that the club hands out: calendars, and a list of entrants for Excel."""

import csv
import re
from collections.abc import Iterable
from datetime import timedelta
from io import StringIO

from icalendar import Alarm, Calendar, Event

from bot.club.bookings import pupil_label
from bot.club.club_record import load_venues
from bot.club.events import ClubEvent
from bot.locales import Translator
from bot.storage import Transaction
from bot.text import lines
from bot.users import Player
from bot.users.quiet_hours import home_zone

_USUAL_DURATION = timedelta(hours=3)
_NOT_TEXT = re.compile(r"[=+\-@＝＋－＠#]|[.,(]?\d|(true|false|истина|ложь)$", re.IGNORECASE)
"""How a cell begins that Excel would run as a formula, or turn into a number or a date."""


def calendar_file(entries: Iterable[Event], name: str = "") -> bytes:
    """With a name it is a calendar to subscribe to, which asks to be fetched every hour."""
    calendar = Calendar()
    calendar.add("prodid", "-//nardy//bot//RU")
    calendar.add("version", "2.0")
    if name:
        calendar.add("x-wr-calname", name)
        calendar.add("refresh-interval", timedelta(hours=1), {"VALUE": "DURATION"})
    for entry in entries:
        calendar.add_component(entry)
    return bytes(calendar.to_ical())


async def calendar_entry(
    tx: Transaction, tr: Translator, event: ClubEvent, link: str, reader: int
) -> Event:
    """Many calendars ignore an entry's status, so its title says it too."""
    details, entry, zone = event.details_for(reader), Event(), await home_zone(tx)
    if details.all_day:
        day = details.start.astimezone(zone).date()
        span: dict[str, object] = {"dtstart": day, "dtend": day + timedelta(days=details.days)}
    else:
        span = {
            "dtstart": details.start,
            "dtend": details.start + timedelta(days=details.days - 1) + _USUAL_DURATION,
        }
    fee = tr("💳 Fee: {fee}", fee=details.fee) if details.fee else ""
    status, mark = "", ""
    if event.cancelled:
        status, mark = "CANCELLED", tr("❌ Cancelled") + ": "
    elif reader in event.waiting:
        status, mark = "TENTATIVE", tr("Waiting list") + ": "
    # The same UID with a higher sequence makes a calendar replace its entry after a change.
    fields = span | {
        "uid": f"{event.id}@nardy",
        "sequence": event.revision,
        "dtstamp": tx.now,
        "status": status,
        "summary": mark + details.title,
        "location": (await load_venues(tx)).address(tr, details.venue, details.last_start),
        "description": lines(fee, details.note, link),
        "url": link,
    }
    for name, value in fields.items():
        if value != "":
            entry.add(name, value)
    return entry


def add_alarms(entry: Event, leads: Iterable[int]) -> None:
    for minutes in leads:
        alarm = Alarm()
        alarm.add("action", "DISPLAY")
        alarm.add("description", entry["summary"])
        alarm.add("trigger", -timedelta(minutes=minutes))
        entry.add_component(alarm)


def entrants_file(
    tr: Translator, event: ClubEvent, players: list[Player], reach: dict[int, str]
) -> bytes:
    """`reach` says how each can be told things. It is empty for a club with no site."""
    rows: list[list[object]] = [
        [tr("No."), tr("Name"), "Telegram", tr("Status"), *[tr("Reached by")] * bool(reach)]
    ]
    coming = [(player, name) for player in players for name in _names(tr, event, player)]
    for number, (player, name) in enumerate(coming, start=1):
        status = tr("on the list") if player.id in event.entrants else tr("waiting")
        address = f"t.me/{player.username}" if player.username else ""
        rows.append([number, as_text(name), address, status] + [reach.get(player.id)] * bool(reach))
    return csv_file(rows)


def _names(tr: Translator, event: ClubEvent, player: Player) -> list[str]:
    """A name for each place that the player holds."""
    brought = (pupil_label(tr, e.number) for e in event.pupils.get(player.id, []) if e.number)
    own = [player.name] * (player.id not in event.absent)
    return own + [f"{player.name} · {each}" for each in brought]


def as_text(name: str) -> str:
    """Someone's own words as a cell that Excel leaves as it is."""
    return f"'{name}" if _NOT_TEXT.match(name) else name


def csv_file(rows: list[list[object]]) -> bytes:
    """CSV for Russian Excel, which needs semicolons, and a byte-order mark to know it is UTF-8."""
    text = StringIO()
    csv.writer(text, delimiter=";").writerows(rows)
    return text.getvalue().encode("utf-8-sig")
