"""Fetching a file that someone has sent, from Telegram or from a self-hosted server's disk."""

import asyncio
from pathlib import Path

from aiogram import Bot
from aiogram.exceptions import AiogramError
from aiohttp import ClientResponseError

from bot.settings import Settings
from bot.telegram.session import NETWORK_ERRORS

_PATIENCE_SECONDS = 30


class DownloadFailed(Exception):
    """It has no message, since the cause may quote an address that holds the token."""


class FilesOutOfReach(DownloadFailed):
    """A self-hosted server has the file, but the bot cannot read that server's folder."""


async def download(bot: Bot, settings: Settings, file_id: str) -> bytes:
    try:
        path = (await bot.get_file(file_id)).file_path or ""
        if on_disk := _path_on_disk(bot, settings, path):
            return await _read(on_disk)
        stream = await bot.download_file(path, timeout=_PATIENCE_SECONDS)
    except ClientResponseError as error:
        not_served = settings.telegram_api_url and error.status == 404
        raise (FilesOutOfReach if not_served else DownloadFailed) from None
    except (AiogramError, *NETWORK_ERRORS):
        raise DownloadFailed from None
    return stream.read() if stream else b""


def _path_on_disk(bot: Bot, settings: Settings, path: str) -> Path | None:
    """Where a self-hosted server has put a file. With `--local` it gives the whole path."""
    if not settings.telegram_api_url:
        return None
    if settings.api_files:
        return settings.api_files / bot.token / path.rpartition(f"{bot.token}/")[2]
    return Path(path) if path.startswith("/") else None


async def _read(path: Path) -> bytes:
    try:
        return await asyncio.to_thread(path.read_bytes)
    except OSError:
        raise FilesOutOfReach from None
