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

    @property
    def home(self) -> str:
        return f"{self.origin}/app/"

    def path(self, kind: PageKind, subject: str) -> str:
        return f"/app/{kind}/{subject}{_signature(self.secret, f'page:{kind}:{subject}')}"

    def url(self, kind: PageKind, subject: str) -> str:
        return self.origin + self.path(kind, subject)

    def read(self, path: str) -> tuple[PageKind, str] | None:
        """What a path leads to, if it is one of ours."""
        for kind in PageKind:
            subject = path.removeprefix(f"/app/{kind}/")[:-16]
            if path.isascii() and hmac.compare_digest(self.path(kind, subject), path):
                return kind, subject
        return None


@lru_cache(maxsize=1024)
def _signature(secret: str, text: str) -> str:
    return urlsafe_b64encode(hmac.digest(secret.encode(), text.encode(), "sha256")[:12]).decode()


LINKS = ContextVar[PageLinks | None]("links", default=None)
"""Set for all of a worker's tasks if it has a public address."""


def page_url(kind: PageKind, subject: str) -> str | None:
    return links.url(kind, subject) if (links := LINKS.get()) else None
