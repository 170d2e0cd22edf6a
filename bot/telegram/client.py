"""The connection to the Bot API."""

from aiogram import Bot
from aiogram.client.default import DefaultBotProperties
from aiogram.client.telegram import PRODUCTION, TelegramAPIServer
from aiogram.exceptions import AiogramError, TelegramNotFound, TelegramUnauthorizedError

from bot.errors import StartupError
from bot.settings import Settings
from bot.telegram.poller import REFUSED_TOKEN
from bot.telegram.session import Session

_TIMEOUT_SECONDS = 20


def make_bot(settings: Settings) -> Bot:
    url = settings.telegram_api_url
    api = TelegramAPIServer.from_base(url) if url else PRODUCTION
    return Bot(
        settings.require_token(),
        # No cap on connections, or a poll could queue behind stalled sends.
        Session(api=api, timeout=_TIMEOUT_SECONDS, limit=0),
        DefaultBotProperties(parse_mode="HTML", link_preview_is_disabled=True),
    )


async def own_username(bot: Bot) -> str:
    try:
        return (await bot.me()).username or ""
    except (TelegramUnauthorizedError, TelegramNotFound):
        raise StartupError(REFUSED_TOKEN) from None
    except AiogramError as error:
        raise StartupError(
            f"Cannot reach Telegram ({type(error).__name__}): "
            "check the network and TELEGRAM_API_URL."
        ) from None
