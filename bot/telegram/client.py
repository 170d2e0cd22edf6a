"""The connection to the Bot API."""

from aiogram import Bot
from aiogram.client.default import DefaultBotProperties
from aiogram.client.telegram import PRODUCTION, TelegramAPIServer
from aiogram.exceptions import (
    AiogramError,
    TelegramNetworkError,
    TelegramNotFound,
    TelegramUnauthorizedError,
)

from bot.errors import StartupError
from bot.settings import Settings
from bot.telegram.session import Session

REFUSED_TOKEN = "Telegram refused BOT_TOKEN: copy it again from @BotFather (/mybots)."

_TIMEOUT_SECONDS = 20


class NoRoute(StartupError):
    """Telegram cannot be reached just now."""


def make_bot(settings: Settings) -> Bot:
    url, proxy = settings.telegram_api_url, settings.proxy
    api = TelegramAPIServer.from_base(url) if url else PRODUCTION
    route = proxy.get_secret_value() if proxy else None
    # No cap on connections, or a poll could queue behind stalled sends.
    session = Session(route, api=api, timeout=_TIMEOUT_SECONDS, limit=0)
    defaults = DefaultBotProperties(parse_mode="HTML", link_preview_is_disabled=True)
    return Bot(settings.require_token(), session, defaults)


async def own_username(bot: Bot) -> str:
    try:
        return (await bot.me()).username or ""
    except (TelegramUnauthorizedError, TelegramNotFound):
        raise StartupError(REFUSED_TOKEN) from None
    except AiogramError as error:
        raise NoRoute(no_route_text(bot, error)) from None


def no_route_text(bot: Bot, error: AiogramError) -> str:
    """What to tell the operator about a call that did not get through."""
    cause = error.message if isinstance(error, TelegramNetworkError) else type(error).__name__
    advice = "check the network; where Telegram is blocked, set NARDY_PROXY"
    if isinstance(bot.session, Session) and bot.session.proxy:
        advice = "check that the proxy in NARDY_PROXY works, and its user and password"
    if bot.session.api != PRODUCTION:
        advice += "; check TELEGRAM_API_URL too"
    return f"Cannot reach Telegram ({cause}): {advice}."
