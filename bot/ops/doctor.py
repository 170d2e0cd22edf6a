"""`nardy doctor`: looks over an installation, and says how to mend what is wrong."""

import asyncio
from collections.abc import Awaitable, Callable
from datetime import UTC, datetime, timedelta
from functools import partial

from aiogram.exceptions import AiogramError
from aiohttp import ClientError, ClientSession, ClientTimeout, WSServerHandshakeError
from redis import RedisError, ResponseError

from bot.club.clubfile import Club, load_club
from bot.engines import try_engine
from bot.errors import StartupError
from bot.ops.local_redis import redis_of
from bot.ops.redis_checks import check_redis, check_version, check_writing, open_store
from bot.ops.stalls import stalled_queue
from bot.settings import Settings
from bot.storage.leadership import KEY as LEADER
from bot.storage.leadership import WAITING_KEY
from bot.storage.store import Transaction, connect
from bot.telegram.client import make_bot, own_username
from bot.telegram.webhook import undelivered
from bot.timekeeping import Time
from rules import Variant

_PATIENCE_SECONDS = 5
_RECENTLY = timedelta(minutes=10)
_WANTED = {"appendonly": "yes", "appendfsync": "always", "maxmemory-policy": "noeviction"}


async def examine(settings: Settings, *, drop_webhook: bool = False) -> int:
    """Print a line for each check, and return 1 if any failed."""
    checks: dict[str, Callable[[], Awaitable[str]]] = {
        "token": lambda: _token(settings),
        "Redis": lambda: _redis(settings),
        "club": lambda: _club(settings),
        "webhook": lambda: _webhook(settings, drop=drop_webhook),
        "page": lambda: _page(settings),
        "queues": lambda: _queues(settings),
        **{f"{game} engine": partial(_engine, game) for game in Variant},
    }
    status = 0
    for name, check in checks.items():
        try:
            print(f"ok    {name}: {await check()}")
        except StartupError as problem:
            print(f"FAIL  {name}: {problem}")
            status = 1
    return status


async def _token(settings: Settings) -> str:
    async with make_bot(settings) as bot:
        username, me = await own_username(bot), await bot.me()
    inline = "" if me.supports_inline_queries else "; inline mode is off (/setinline in @BotFather)"
    return f"@{username}{', through NARDY_PROXY' if settings.proxy else ''}{inline}"


async def _redis(settings: Settings) -> str:
    with redis_of(settings, borrow=True) as url:
        async with connect(url) as redis:
            await check_redis(redis)
            await check_version(redis)
            try:
                await check_writing(redis)
                async with asyncio.timeout(_PATIENCE_SECONDS):
                    actual = {name: (await redis.config_get(name)).get(name) for name in _WANTED}
            except ResponseError:
                wanted = ", ".join(map(" ".join, _WANTED.items()))
                raise StartupError(
                    f"it hides its settings: have its host confirm {wanted}."
                ) from None
            except (RedisError, TimeoutError) as error:
                raise StartupError(f"it stopped answering ({type(error).__name__}).") from None
    if wrong := [f"{name} {value}" for name, value in _WANTED.items() if actual[name] != value]:
        raise StartupError(
            "it can lose matches. Run nardy backup, "
            f"then `redis-cli config set {' '.join(wrong)}`, and only then put the same in "
            "redis.conf: a Redis that is restarted with appendonly newly switched on starts empty."
        )
    return "every write is kept, and nothing is evicted"


async def _page(settings: Settings) -> str:
    if not (origin := settings.public_url):
        return "none; NARDY_PUBLIC_URL switches on the site"
    try:
        async with ClientSession(timeout=ClientTimeout(2 * _PATIENCE_SECONDS)) as http:
            async with http.get(f"{origin}/app/") as page:
                ours = page.ok and "/app/static/site.js" in await page.text(errors="replace")
            if not ours:
                raise StartupError(
                    f"{origin}/app/ answers {page.status} and not with the bot's page: "
                    "start the bot, and forward /app/ to NARDY_LISTEN."
                )
            async with http.get(f"{origin}/metrics") as private:
                if "nardy_" in await private.text(errors="replace"):
                    raise StartupError(
                        f"{origin}/metrics is public: forward only /app/ and the webhook."
                    )
            await (await http.ws_connect(f"{origin}/app/socket")).close()
    except WSServerHandshakeError:
        raise StartupError(
            f"{origin} does not pass WebSockets on to the bot: allow them in its proxy."
        ) from None
    except (ClientError, TimeoutError) as error:
        raise StartupError(
            f"cannot open {origin} ({type(error).__name__}): "
            "check its DNS record, port 443 and its certificate."
        ) from None
    return f"{origin}/app/ answers, its socket too"


async def _queues(settings: Settings) -> str:
    with redis_of(settings, borrow=True) as url:
        try:
            async with open_store(url, Time()) as store:
                if not await store.pipeline.call("EXISTS", LEADER, WAITING_KEY):
                    return "not checked, since no bot is running"
                problem = await stalled_queue(Transaction(store))
        except (RedisError, StartupError):
            raise StartupError("not checked, since Redis could not be asked.") from None
    if problem:
        raise StartupError(f"{problem}. The bot's log says why.")
    return "the inbox and the outbox are moving"


async def _engine(game: Variant) -> str:
    if problem := await asyncio.to_thread(try_engine, game):
        raise StartupError(f"{problem}. The rest of the bot works without it.")
    return "it judges a position"


async def _club(settings: Settings) -> str:
    club = load_club(settings.club)
    if club == Club():
        return "no club file; it is described from the phone, after `nardy organiser`"
    name = next(iter(club.name.values()), "no name")
    return f"{name}; {club.timezone}; organisers in NARDY_ADMINS: {len(settings.admins)}"


async def _webhook(settings: Settings, *, drop: bool) -> str:
    if wanted := settings.webhook_url or "":
        settings.require_secret()
        if drop:
            raise StartupError("not dropped: first stop the bot and unset NARDY_WEBHOOK_URL.")
    try:
        async with make_bot(settings) as bot:
            if drop:
                await bot.delete_webhook()
            info = await bot.get_webhook_info()
    except (AiogramError, StartupError):
        raise StartupError("not checked, since Telegram could not be asked.") from None
    if info.url and not wanted:
        raise StartupError(
            f"Telegram sends updates to {info.url}, so polling cannot work: "
            "set NARDY_WEBHOOK_URL, or run nardy doctor --drop-webhook."
        )
    if info.url != wanted:
        raise StartupError(
            f"Telegram has {info.url or 'none'}: start or restart the bot, which sets {wanted}."
        )
    if wanted and undelivered(info, since=datetime.now(UTC) - _RECENTLY):
        raise StartupError(
            f"Telegram could not deliver at {info.last_error_date:%H:%M} UTC "
            f"({info.last_error_message}): check that the bot is ready, and that {wanted} has a "
            "valid certificate and is forwarded to NARDY_LISTEN."
        )
    if not wanted:
        return "none, as polling needs"
    return f"{wanted}, with {info.pending_update_count} updates waiting"
