"""Fetching a file that someone has sent, with a failure put in their words."""

import logging

from aiogram import Bot

from bot.chat.visit import Declined
from bot.locales import Translator
from bot.settings import Settings
from bot.telegram.downloads import DownloadFailed, FilesOutOfReach, download

log = logging.getLogger(__name__)


async def fetch_file(tr: Translator, bot: Bot, settings: Settings, file_id: str) -> bytes:
    try:
        return await download(bot, settings, file_id)
    except FilesOutOfReach:
        log.warning("Cannot read the Bot API server's files: set NARDY_API_FILES to its folder.")
        raise Declined(
            tr("I cannot reach the files of your Bot API server. Check NARDY_API_FILES.")
        ) from None
    except DownloadFailed:
        raise Declined(tr("I could not download the file. Send it again.")) from None
