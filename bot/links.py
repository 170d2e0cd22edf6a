"""Links to the bot and to the web pages. A page's is signed, so that none can be guessed."""

import hmac
from base64 import urlsafe_b64encode
from dataclasses import dataclass, field
from enum import StrEnum
from functools import lru_cache

BOARD_LINK = "m"
"""The prefix of the link that brings a player their board in the chat."""
REVIEW_LINK = "rv"
"""The prefix of the link that opens a match's review in the chat."""


class PageKind(StrEnum):
    MATCH = "m"
    TOURNAMENT = "t"
    ONE_DEVICE = "d"
    CLOCK = "clock"


@dataclass
class Links:
    origin: str = ""
    """Empty if there is no site, and then so is the address of every page."""
    secret: str = field(default="", repr=False)
    token: str = field(default="", repr=False)
    """The bot's token, which signed the links that were given out before there was a secret."""
    bot_username: str = ""
    """Empty until Telegram has been reached for the first time ever."""

    def to_bot(self, payload: str) -> str:
        """A link that opens the private chat with the bot and sends `/start <payload>`."""
        return f"https://t.me/{self.bot_username}?start={payload}"

    @property
    def to_add_bot(self) -> str:
        """A link that adds the bot to a group."""
        return f"https://t.me/{self.bot_username}?startgroup=play"

    def on_site(self, path: str) -> str:
        """The address of a page that needs no signature, such as `e/<id>`."""
        return self.origin and f"{self.origin}/app/{path}"

    def path(self, kind: PageKind, subject: str) -> str:
        return _signed_path(self.secret, kind, subject)

    def url(self, kind: PageKind, subject: str) -> str:
        return self.origin and self.origin + self.path(kind, subject)

    def read(self, path: str) -> tuple[PageKind, str] | None:
        """What a path leads to, if it is one of ours."""
        for kind in PageKind:
            subject = path.removeprefix(f"/app/{kind}/")[:-16]
            ours = (_signed_path(key, kind, subject) for key in (self.secret, self.token))
            if path.isascii() and any(hmac.compare_digest(each, path) for each in ours):
                return kind, subject
        return None


@lru_cache(maxsize=1024)
def _signed_path(key: str, kind: PageKind, subject: str) -> str:
    signature = hmac.digest(key.encode(), f"page:{kind}:{subject}".encode(), "sha256")[:12]
    return f"/app/{kind}/{subject}{urlsafe_b64encode(signature).decode()}"
