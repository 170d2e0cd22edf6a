"""Downloads and reads the files that organisers send, away from the inbox and its transactions."""

import asyncio
import logging
import os
import pickle
import sys
from asyncio.subprocess import PIPE
from pathlib import Path

from aiogram import Bot

from bot.chat.navigation import menu_button
from bot.chat.sent_files import fetch_file
from bot.chat.visit import Declined
from bot.club.club_record import current_club
from bot.club.files import Listing, Unusable, limited
from bot.club.organiser.import_schedule import QUEUE, SentFiles, preview_screen
from bot.locales import Translator
from bot.settings import Settings
from bot.storage.job_queues import JobLoop
from bot.storage.places import Place
from bot.storage.store import Store, Transaction
from bot.telegram.messages import TextMessage
from bot.telegram.screens import Screen, keyboard
from bot.text import plain
from bot.users.players import Player
from bot.users.quiet_hours import home_zone

log = logging.getLogger(__name__)

_PATIENCE_SECONDS = 60
"""Real time, after which a reader that has not stopped itself is killed."""


class FileWorker(JobLoop):
    signal = QUEUE
    capacity = 2

    def __init__(self, store: Store, bot: Bot, settings: Settings) -> None:
        super().__init__(store)
        self._bot, self._settings = bot, settings

    def rooms(self, room: int) -> dict[str, int]:
        return {QUEUE: room}

    async def run_job(self, queue: str, subject: str) -> None:
        async def first_file(tx: Transaction) -> tuple[SentFiles, Player]:
            sent = await tx.load_or_new(SentFiles, int(subject))
            if not sent.waiting:
                tx.command("ZREM", QUEUE, subject)
            return sent, await tx.load_or_new(Player, sent.id)

        sent, player = await self.store.transact(first_file)
        if not sent.waiting:
            return
        file, tr = sent.waiting[0], player.tr
        outcome = await self._read(tr, file.id)

        async def answer(tx: Transaction) -> None:
            still = await tx.load_or_new(SentFiles, player.id)
            if still.waiting[:1] != [file]:
                return
            del still.waiting[0]
            still.queue(tx)
            try:
                if isinstance(outcome, Unusable):
                    raise outcome
                screen = await preview_screen(
                    tx, player, await current_club(tx), file.name, outcome
                )
            except Unusable as refusal:
                screen = Screen(plain(str(refusal)), keyboard([menu_button(tr)]))
            TextMessage(place=Place(player.id), screen=screen).post(tx)

        await self.store.transact(answer)

    async def _read(self, tr: Translator, file_id: str) -> Listing | Unusable:
        try:
            raw = await fetch_file(tr, self._bot, self._settings, file_id)
        except Declined as failure:
            return Unusable(str(failure))
        now, zone = self.store.time.now(), await self.store.transact(home_zone)
        return await _read_in_process(
            limited.ReadRequest(tr.language, raw, now, zone, limited.READING_SECONDS)
        )


async def _read_in_process(request: limited.ReadRequest) -> Listing | Unusable:
    tr = Translator(request.language)
    process = await asyncio.create_subprocess_exec(
        *(sys.executable, "-m", limited.__name__),
        stdin=PIPE,
        stdout=PIPE,
        cwd=Path(__file__).parents[3],
        env={"PATH": os.environ.get("PATH", "")},
    )
    try:
        async with asyncio.timeout(_PATIENCE_SECONDS):
            output, _ = await process.communicate(pickle.dumps(request))
    except TimeoutError:
        return limited.too_slow(tr)
    finally:
        if process.returncode is None:
            process.kill()
            await process.wait()
    if process.returncode:
        log.error("The reader of a schedule file ended with status %s", process.returncode)
        return Unusable(tr("Something went wrong on our side. Please try again."))
    answer: Listing | Unusable = pickle.loads(output)
    return answer
