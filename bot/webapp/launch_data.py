"""Who has opened the page, from the launch data that Telegram has signed."""

from datetime import datetime, timedelta

from aiogram.types import User
from aiogram.utils.web_app import safe_parse_webapp_init_data

OLDEST = timedelta(hours=26)
"""Desktop clients reuse launch data that is up to a day old."""
_NEWEST = timedelta(hours=4)
"""How far this server's clock may be behind Telegram's."""


def launched_by(token: str, launch_data: str, now: datetime) -> User | None:
    """The person, or None if the data is forged, damaged or too old."""
    try:
        data = safe_parse_webapp_init_data(token, launch_data)
    except (ValueError, TypeError):  # the latter for a hash that is not ASCII
        return None
    if data.user is None or not -_NEWEST <= now - data.auth_date <= OLDEST:
        return None
    fields = {"id", "first_name", "last_name", "username", "language_code"}
    return User(is_bot=False, **data.user.model_dump(include=fields))
