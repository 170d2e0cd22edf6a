"""Downloads and reads the files that organisers send, away from the inbox and its transactions."""

from collections.abc import Awaitable, Callable

from aiogram import Bot

from bot.chat.navigation import menu_button
from bot.chat.sent_files import fetch_file
from bot.chat.visit import Declined
from bot.child_process import ChildTooSlow, call_in_child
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


class FileWorker(JobLoop):
    signal = QUEUE
    capacity = 2

    def __init__(self, store: Store, bot: Bot, settings: Settings) -> None:
        super().__init__(store)
        self._bot, self._settings = bot, settings

    async def run_job(self, queue: str, subject: str) -> None:
        await self._answer_first(subject, self._read)

    async def give_up(self, queue: str, subject: str) -> None:
        async def refuse(tr: Translator, _: str) -> Unusable:
            return Unusable(tr("Something went wrong on our side. Please try again."))

        await self._answer_first(subject, refuse)

    async def _answer_first(
        self, subject: str, read: Callable[[Translator, str], Awaitable[Listing | Unusable]]
    ) -> None:
        async def first_file(tx: Transaction) -> tuple[SentFiles, Player]:
            sent = await tx.load_or_new(SentFiles, int(subject))
            if not sent.waiting:
                tx.command("ZREM", QUEUE, subject)
            return sent, await tx.load_or_new(Player, sent.id)

        sent, player = await self.store.transact(first_file)
        if not sent.waiting:
            return
        file, tr = sent.waiting[0], player.tr
        outcome = await read(tr, file.id)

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
        request = limited.ReadRequest(tr.language, raw, now, zone, limited.READING_SECONDS)
        try:
            # The reader's own limit comes first, since it can say how far it had got.
            return await call_in_child(limited.read_limited, request, request.seconds + 2)
        except ChildTooSlow:
            return limited.too_slow(tr)
