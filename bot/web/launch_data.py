"""Who has opened the page, from the launch data that Telegram has signed."""

from datetime import datetime, timedelta

from aiogram.utils.web_app import WebAppUser, safe_parse_webapp_init_data

OLDEST = timedelta(hours=26)
"""Desktop clients reuse launch data that is up to a day old."""
_NEWEST = timedelta(hours=4)
"""How far this server's clock may be behind Telegram's."""


def launched_by(token: str, launch_data: str, now: datetime) -> WebAppUser | None:
    """The person, or None if the data is forged, damaged or too old."""
    try:
        data = safe_parse_webapp_init_data(token, launch_data)
    except (ValueError, TypeError):  # the latter for a hash that is not ASCII
        return None
    return data.user if -_NEWEST <= now - data.auth_date <= OLDEST else None
