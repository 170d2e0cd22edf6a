"""Who is behind a request: their session or launch data, their network, language and device."""

import hmac
import re
from contextlib import suppress
from dataclasses import dataclass
from ipaddress import IPv4Address, IPv6Address, ip_address, ip_network
from typing import Self

from aiohttp import web

from bot.locales import Language, Translator
from bot.storage import Store, Transaction
from bot.storage.revocations import Revoked
from bot.users import Player, sessions
from bot.users.players import recognise
from bot.web.launch_data import Launch, read_launch

SESSION_COOKIE, LANGUAGE_COOKIE = "nardy_session", "nardy_language"
ONE_DEVICE_COOKIE = "nardy_together"
"""The path of the last match that two began on this device."""

_COOKIE_SECONDS = 400 * 86_400
"""The most that browsers allow."""
_BROWSERS = {"YaBrowser": "Yandex", "SamsungBrowser": "Samsung", "Edg": "Edge", "OPR": "Opera"}
_BROWSERS |= {"Firefox|FxiOS": "Firefox", "Chrome|CriOS": "Chrome", "Safari": "Safari"}


@dataclass(frozen=True)
class Visitor:
    network: str
    language: Language | None
    device: str
    one_device: str = ""
    session_id: str = ""
    in_telegram: bool = False
    """The page has sent launch data, and then its cookie is not looked at."""
    launch: Launch | None = None
    wants_state: bool = False
    """A page's script asks, and not for a document."""

    @classmethod
    def of(cls, request: web.Request, store: Store, launch: str, language: str) -> Self:
        token = "" if launch else request.cookies.get(SESSION_COOKIE, "")
        code = request.cookies.get(LANGUAGE_COOKIE) or re.split("[,;]", language)[0].strip()
        return cls(
            network=_network(request, store),
            language=Language.of_client(code) if code else None,
            device=_device(request.headers.get("User-Agent", "")),
            one_device=request.cookies.get(ONE_DEVICE_COOKIE, ""),
            session_id=token and sessions.token_id(token),
            in_telegram=bool(launch),
            launch=read_launch(store.links, launch, store.time.now()) if launch else None,
            wants_state=request.headers.get("Accept") == "application/json",
        )

    async def player(self, tx: Transaction) -> Player | None:
        """None for a stranger, and for someone who has erased their data and left a page open."""
        if self.launch:
            user = self.launch.user
            erased = await tx.load(Player, user.id) is None and await Revoked.ACCOUNT.holds(
                tx, user.id
            )
            return None if erased else await recognise(tx, user)
        session = await sessions.find(tx, self.session_id) if self.session_id else None
        if session and (player := await tx.load(Player, session.player)):
            sessions.note_use(tx, session)
            if player.guest and player.network != self.network:
                player.network = self.network
                tx.save(player)
            return player
        return None

    def signed_out_text(self, tr: Translator) -> str:
        if self.launch:
            return tr("Your data is erased. To begin afresh, send /start in the bot's chat.")
        if self.in_telegram:
            return tr("Open this page again from the bot's chat.")
        return tr("This browser is not signed in.")


def set_cookie(response: web.StreamResponse, origin: str, name: str, value: str) -> None:
    """An empty value deletes the cookie. Only the demo has an address with no TLS."""
    response.set_cookie(
        name,
        value,
        max_age=_COOKIE_SECONDS if value else 0,
        path="/app/",
        secure=origin.startswith("https"),
        httponly=True,
        samesite="Lax",
    )


def is_foreign(request: web.Request, origin: str) -> bool:
    """Whether a page of another site has made the request."""
    from_elsewhere = request.headers.get("Sec-Fetch-Site") in ("cross-site", "same-site")
    return request.headers.get("Origin", "" if from_elsewhere else origin) != origin


def _network(request: web.Request, store: Store) -> str:
    """A keyed hash of the visitor's address. A proxy lists the one that it saw last."""
    address = _address(request.remote or "")
    if address and any(address in proxy for proxy in store.settings.trusted_proxies):
        forwarded = ",".join(request.headers.getall("X-Forwarded-For", ()))
        address = _address(forwarded.rpartition(",")[2].strip()) or address
    # One household is given a whole /56 of IPv6.
    place = ip_network((address, 56), strict=False) if isinstance(address, IPv6Address) else address
    return hmac.digest(store.links.secret.encode(), f"network:{place}".encode(), "sha256")[:6].hex()


def _address(text: str) -> IPv4Address | IPv6Address | None:
    with suppress(ValueError):
        address = ip_address(text)
        return (isinstance(address, IPv6Address) and address.ipv4_mapped) or address
    return None


def _device(agent: str) -> str:
    """Enough for a person to tell their own browsers apart."""
    browser = next((name for mark, name in _BROWSERS.items() if re.search(mark, agent)), "")
    systems = (s for s in ("Android", "iPhone", "iPad", "Windows", "Mac", "Linux") if s in agent)
    return ", ".join(filter(None, (browser, next(systems, "")))) or "?"
