"""The time zones that people choose from."""

from datetime import datetime
from zoneinfo import ZoneInfo

# Of two zones that agree at the moment the earlier is offered, so those without summer time lead.
ZONES = (
    "Europe/Moscow", "Europe/Kaliningrad", "Europe/Samara", "Asia/Yekaterinburg", "Asia/Omsk",
    "Asia/Novosibirsk", "Asia/Irkutsk", "Asia/Yakutsk", "Asia/Vladivostok", "Asia/Magadan",
    "Asia/Kamchatka", "Europe/Berlin", "Europe/London", "Asia/Tehran", "Asia/Kabul", "Asia/Kolkata",
    "Australia/Darwin", "Pacific/Tongatapu", "Atlantic/Cape_Verde", "America/Noronha",
    "America/Sao_Paulo", "America/New_York", "America/Chicago", "America/Denver",
    "America/Los_Angeles", "America/Anchorage", "America/Caracas", "Pacific/Honolulu",
    "Africa/Lagos", "Etc/UTC",
)  # fmt: skip


def by_time(moment: datetime) -> dict[str, str]:
    """A zone for each time that a clock shows at that moment, since few know their zone's name."""
    zones: dict[str, str] = {}
    for name in ZONES:
        zones.setdefault(f"{moment.astimezone(ZoneInfo(name)):%H:%M}", name)
    return dict(sorted(zones.items()))
