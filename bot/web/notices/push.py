"""Web push: taking a browser's address for it, and the job that sends a person's new notices."""

import asyncio
import re
import time
from base64 import urlsafe_b64decode
from contextlib import suppress
from datetime import timedelta
from http import HTTPStatus

from aiohttp import ClientError, ClientSession, ClientTimeout
from pydantic_core import to_json
from yarl import URL

from bot.child_process import Pool
from bot.club.club_record import current_club
from bot.club.clubfile import text_in
from bot.storage import Job, Record, Task, Transaction
from bot.text import shortened
from bot.users import Caller, Player, quiet_hours, sessions
from bot.users.sessions import PushTarget, Session
from bot.web.messages import Json
from bot.web.notices import inbox
from bot.web.notices.inbox import PUSH_TRIES, Inbox

KNOWN_SERVICES = re.compile(
    r"https://(?:fcm\.googleapis\.com|updates\.push\.services\.mozilla\.com"
    r"|[a-z0-9-]+\.push\.apple\.com|[a-z0-9-]+\.notify\.windows\.com)/[!-~]{1,2000}"
)
"""A browser names the address that we call, so any other could be one of our own network."""

_PATIENCE_SECONDS = 10
_FIRST_RETRY = timedelta(seconds=30)
_KEPT_SECONDS = 86_400
"""How long a service keeps a push for a phone that is off."""
_LONGEST_TEXT = 500
_ENDED = (HTTPStatus.NOT_FOUND, HTTPStatus.GONE)


class PushKeys(Record):
    """The server's VAPID keys. Every subscription is tied to them."""

    kind = "pushkeys"

    id: str
    private: str
    public: str
    for_browsers: str


async def keys(tx: Transaction) -> PushKeys:
    """The keys, which the first start with a site makes."""
    if (stored := await tx.load(PushKeys, "site")) is None:
        from webpush.vapid import VAPID  # it takes memory that most starts do not need

        private, public, for_browsers = VAPID.generate_keys()
        stored = PushKeys(
            id="site", private=private.decode(), public=public.decode(), for_browsers=for_browsers
        )
        tx.save(stored)
    return stored


def subscribe(caller: Caller, session: Session, target: PushTarget) -> None:
    if not KNOWN_SERVICES.fullmatch(target.endpoint) or (
        _size(target.p256dh),
        _size(target.auth),
    ) != (65, 16):
        raise caller.tr.refusal("This browser's notifications use a service that we do not know.")
    session.push = target
    caller.tx.save(session)


def _size(key: str) -> int:
    with suppress(ValueError):
        return len(urlsafe_b64decode(key + "==")) if len(key) < 100 else 0
    return 0


async def plan(tx: Transaction, player_id: str) -> Task | None:
    if (reader := await tx.load(Player, player_id)) is None:
        return None
    waiting = {e.number for e in (await tx.load_or_new(Inbox, reader.id)).entries if e.pushes_left}
    if not waiting:
        return None
    targets = [each.push for each in await sessions.sessions_of(tx, reader.id) if each.push]
    title = text_in(reader.tr, (await current_club(tx)).name) or reader.tr("Nardy")
    night, own_keys, origin = (
        await quiet_hours.is_night_for(tx, reader.id),
        await keys(tx),
        tx.links.origin,
    )
    messages = {
        entry.number: {
            "title": shortened(title, 100),
            "body": shortened(text, _LONGEST_TEXT),
            "path": entry.path,
            "tag": f"{entry.kind}:{entry.subject}",
            "silent": night and not entry.opens,
        }
        for entry, text in reversed(await inbox.read(tx, reader))
        if entry.number in waiting
    }

    async def send(_: Pool) -> list[tuple[int, PushTarget, int]]:
        async with ClientSession(timeout=ClientTimeout(_PATIENCE_SECONDS)) as http:
            calls = [(number, target) for number in messages for target in targets]
            statuses = await asyncio.gather(
                *(_send(http, own_keys, origin, t, messages[n]) for n, t in calls)
            )
        return [(*call, status) for call, status in zip(calls, statuses, strict=True)]

    async def done(tx: Transaction, results: list[tuple[int, PushTarget, int]] | None) -> None:
        ended = [target for _, target, status in results or () if status in _ENDED]
        for session in await sessions.sessions_of(tx, reader.id):
            if session.push in ended:
                session.push = None
                tx.save(session)
        failed = {n for n, _, status in results or () if status == 429 or status >= 500}
        if stored := await tx.load(Inbox, reader.id):
            _note_tries(tx, stored, waiting, failed)

    return Task(send, done)


def _note_tries(tx: Transaction, stored: Inbox, tried: set[int], failed: set[int]) -> None:
    for entry in stored.entries:
        if entry.number in tried and entry.pushes_left:
            entry.pushes_left = entry.pushes_left - 1 if entry.number in failed else 0
    tx.save(stored, inbox.KEEP)
    if left := max((each.pushes_left for each in stored.entries), default=0):
        pause = _FIRST_RETRY * (2 ** (PUSH_TRIES - left) - 1)
        Job.PUSH.post(tx, str(stored.id), tx.now + pause)


async def _send(
    http: ClientSession, own: PushKeys, origin: str, target: PushTarget, message: Json
) -> int:
    """The service's answer. No error is logged, since it would quote the private address."""
    try:
        body, authorization = await asyncio.to_thread(_seal, own, origin, target, message)
    except ValueError:  # the browser's key is not one
        return HTTPStatus.GONE
    headers = {
        "Authorization": authorization,
        "Content-Encoding": "aes128gcm",
        "TTL": str(_KEPT_SECONDS),
        "Urgency": "high",
    }
    try:
        address = URL(target.endpoint, encoded=True)
        async with http.post(address, data=body, headers=headers, allow_redirects=False) as answer:
            return answer.status
    except (ClientError, TimeoutError):
        return HTTPStatus.BAD_GATEWAY


def _seal(own: PushKeys, origin: str, target: PushTarget, message: Json) -> tuple[bytes, str]:
    """The encrypted message, and the header that says who sends it. The library would name the
    sender by e-mail, which we do not have, so the site's address stands there."""
    import jwt
    from webpush import WebPush
    from webpush.types import WebPushSubscription

    subscription = WebPushSubscription.model_validate(
        {"endpoint": target.endpoint, "keys": target.model_dump()}
    )
    sealed = WebPush(own.private.encode(), own.public.encode(), origin).get(
        to_json(message), subscription
    )
    claims = {
        "aud": str(URL(target.endpoint).origin()),
        "exp": int(time.time()) + 3600,
        "sub": origin,
    }
    return (
        sealed.encrypted,
        f"vapid t={jwt.encode(claims, own.private, 'ES256')}, k={own.for_browsers}",
    )
