"""One request for a document as its handler sees it, and what the handler may answer."""

import hmac
from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import timedelta
from typing import NamedTuple, TypeVar

from multidict import MultiDict

from bot import joining
from bot.errors import Declined
from bot.users import Caller, Player, guests, sessions
from bot.users.players import is_guest
from bot.web.posted_files import PostedFile
from bot.web.visitors import SESSION_COOKIE, Visitor
from bot.wording.events import ScheduleFormatter

T = TypeVar("T")

_LEAST_NONCE = 30


class Document:
    """A template with its values. A private one is kept out of search engines."""

    def __init__(
        self, template: str, title: str, about: str = "", *, indexed: bool = False, **values: object
    ) -> None:
        self.template, self.indexed = template, indexed
        self.values = values | {"title": title, "about": about}


class State(dict[str, object]):
    """What a page's script has asked for, which it gets as JSON."""


class Redirect(NamedTuple):
    path: str


class Download(NamedTuple):
    name: str
    content_type: str
    body: bytes


@dataclass
class PageVisit(Caller):
    """For a stranger, `player` has the id 0 and is not stored."""

    visitor: Visitor
    path: str
    params: Mapping[str, str]
    """The parts of the path that vary, and the query."""
    form: MultiDict[str]
    """What was posted. After a refusal the page is shown again with it."""
    file: PostedFile | None = None
    cookies: dict[str, str] = field(default_factory=dict)
    """Those to set with the answer."""

    @property
    def known(self) -> bool:
        return self.player.id != 0

    @property
    def needs_name(self) -> bool:
        return (self.player.guest or not self.known) and not guests.has_chosen_name(self.player)

    async def dates(self) -> ScheduleFormatter:
        return await ScheduleFormatter.of(self.tx, self.tr, self.player.id)

    def typed(self, name: str) -> str:
        return self.form.get(name, "").replace("\r\n", "\n").strip()

    def chosen(self, name: str, choices: Mapping[str, T]) -> T:
        """The value of a field that only an outdated page could get wrong."""
        if (typed := self.typed(name)) not in choices:
            raise self.stale_button()
        return choices[typed]

    def numbers(self, name: str) -> list[int]:
        typed = self.form.getall(name, [])
        if not all(each.isascii() and each.isdecimal() and len(each) < 20 for each in typed):
            raise self.stale_button()
        return [*map(int, typed)]

    def number(self, name: str) -> int:
        if len(numbers := self.numbers(name)) != 1:
            raise self.stale_button()
        return numbers[0]

    async def enrol(self, *, named: bool = False) -> None:
        """Make a stranger a guest, under the name in the form. With `named` there must be one."""
        if not self.known:
            await guests.enrol(self)
            await self.sign_in(self._first_token)
        if self.typed("name") or (named and self.needs_name):
            await joining.rename(self, self.typed("name"))

    async def recognise_repeat(self) -> None:
        """Make a stranger who sends the very same form again the guest that it has made. Their
        cookie may have been lost with the answer, and their seat or place would go with it."""
        if not self.known and (token := self._first_token):
            session = await sessions.find(self.tx, sessions.token_id(token))
            if (
                session
                and is_guest(session.player)
                and (guest := await self.tx.load(Player, session.player))
            ):
                self.player, self.cookies[SESSION_COOKIE] = guest, token

    @property
    def _first_token(self) -> str:
        """The cookie that this form gives a stranger, unless its page is days old."""
        nonce, asked = self.typed("nonce"), repr((self.path, [*self.form.items()]))
        days = tuple(f"{self.at + timedelta(days=n):%Y%m%d}" for n in (-1, 0, 1))
        if len(nonce) < _LEAST_NONCE or not nonce.startswith(days):
            return ""
        return hmac.digest(self.tx.links.secret.encode(), f"guest:{asked}".encode(), "sha256").hex()

    async def sign_in(self, token: str = "") -> None:
        self.cookies[SESSION_COOKIE] = await sessions.begin(
            self.tx, self.player, self.visitor.device, token
        )

    def require_known(self) -> None:
        if not self.known:
            raise self.tr.refusal("This browser is not signed in.")

    def require_organiser(self) -> None:
        self.require_known()
        super().require_organiser()

    def stale_button(self) -> Declined:
        return self.tr.refusal("That page was out of date. This is how things stand now.")
