"""The addresses of the web pages. Each is signed, so that none can be guessed."""

import hmac
from base64 import urlsafe_b64encode
from contextvars import ContextVar
from dataclasses import dataclass, field
from enum import StrEnum
from functools import lru_cache


class PageKind(StrEnum):
    MATCH = "m"
    TOURNAMENT = "t"


@dataclass(frozen=True)
class PageLinks:
    origin: str
    secret: str = field(repr=False)
    token: str = field(repr=False)
    """The bot's token, which signed the links that were given out before there was a secret."""

    @property
    def home(self) -> str:
        return f"{self.origin}/app/"

    def path(self, kind: PageKind, subject: str) -> str:
        return _signed_path(self.secret, kind, subject)

    def url(self, kind: PageKind, subject: str) -> str:
        return self.origin + self.path(kind, subject)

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


LINKS = ContextVar[PageLinks | None]("links", default=None)
"""Set for all of a worker's tasks if it has a public address."""


def page_url(kind: PageKind, subject: str) -> str | None:
    return links.url(kind, subject) if (links := LINKS.get()) else None
