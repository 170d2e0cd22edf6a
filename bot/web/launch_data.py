"""Who has opened a page inside Telegram, where it may get no cookies.

Telegram's launch data says so for a day. A page that connects trades it for a token of ours,
which it sends in the same way and trades again, so that it lasts while the page is in use.
"""

import hmac
from base64 import urlsafe_b64decode, urlsafe_b64encode
from contextlib import suppress
from datetime import datetime, timedelta

from aiogram.utils.web_app import WebAppUser, safe_parse_webapp_init_data
from pydantic import BaseModel
from pydantic_core import to_json

from bot.links import Links

OLDEST = timedelta(hours=26)
"""Desktop clients reuse launch data that is up to a day old."""
IDLE = timedelta(days=7)
LONGEST = timedelta(days=30)
"""A token cannot be ended as a browser's session can, so trading does not go on for ever."""

_NEWEST = timedelta(hours=4)
"""How far this server's clock may be behind Telegram's."""


class Launch(BaseModel):
    """Who opened the Mini App, when, and until when that is believed."""

    user: WebAppUser
    at: datetime
    until: datetime


def read_launch(links: Links, sent: str, now: datetime) -> Launch | None:
    """What launch data or a token says. None if it is forged, damaged or too old."""
    body = sent.partition(".")[0]
    with suppress(ValueError, TypeError):  # the latter for text that is not ASCII
        if hmac.compare_digest(_signed(links, body), sent):
            launch = Launch.model_validate_json(urlsafe_b64decode(body))
            return launch if now <= launch.until else None
    with suppress(ValueError, TypeError):
        data = safe_parse_webapp_init_data(links.token, sent)
        if data.user and -_NEWEST <= now - data.auth_date <= OLDEST:
            return Launch(user=data.user, at=data.auth_date, until=data.auth_date + OLDEST)
    return None


def launch_token(links: Links, launch: Launch, now: datetime) -> str:
    renewed = launch.model_copy(update={"until": min(now + IDLE, launch.at + LONGEST)})
    return _signed(links, urlsafe_b64encode(to_json(renewed, exclude_none=True)).decode())


def _signed(links: Links, body: str) -> str:
    """The body with its signature. A new token for the bot ends it, as it does launch data."""
    key = f"launch:{links.secret}:{links.token}".encode()
    return f"{body}.{hmac.digest(key, body.encode(), 'sha256').hex()}"
