"""Fetching a file that someone has sent, with a failure put in their words."""

import logging

from aiogram import Bot

from bot.chat.html import plain
from bot.chat.navigation import menu_button
from bot.locales import Translator
from bot.settings import Settings
from bot.storage import Place, Transaction
from bot.telegram.downloads import DownloadFailed, FilesOutOfReach, download
from bot.telegram.messages import send_text
from bot.telegram.screens import Screen
from bot.text import lines
from bot.users import Player
from bot.users.sent_files import FileRefused

log = logging.getLogger(__name__)


async def fetch_file(bot: Bot, settings: Settings, tr: Translator, file_id: str) -> bytes:
    try:
        return await download(bot, settings, file_id)
    except FilesOutOfReach:
        log.warning("Cannot read the Bot API server's files: set NARDY_API_FILES to its folder.")
        raise tr.refusal(
            "I cannot reach the files of your Bot API server. Check NARDY_API_FILES."
        ) from None
    except DownloadFailed:
        raise tr.refusal("I could not download the file. Send it again.") from None


async def deliver_refusal(tx: Transaction, refused: FileRefused, reader: Player) -> None:
    where = reader.tr("Line {n}: <code>{text}</code>", n=refused.line, text=plain(refused.quote))
    text = lines(where if refused.line else "", plain(refused.reason))
    send_text(tx, Place(reader.id), Screen.of(text, [menu_button(reader.tr)]))
