"""Sending Telegram those parts of the bot's profile that have changed.

These calls have flood limits of their own, with waits of hours. So they pass the outbox by, and
each kind is a job that waits alone.
"""

import hmac
from datetime import timedelta
from enum import StrEnum

from aiogram import Bot

from bot.chat.page_links import LINKS
from bot.club.club_changes import PROFILE_TIMER
from bot.club.club_record import current_club
from bot.club.organisers import load_organisers
from bot.home import profile
from bot.home.profile import ProfileMethod
from bot.storage.job_queues import JobLoop
from bot.storage.store import Store, Transaction
from bot.storage.timers import Timer
from bot.telegram.outbox_items import OutboxItem
from bot.telegram.send_results import SendStatus, call
from bot.timekeeping import to_millis

QUEUE = "jobs:profile"

_MENU_IS_PAGE = "pages:menu"
_LEAST_RETRY = timedelta(minutes=1)


class Part(StrEnum):
    COMMANDS = "commands"
    DESCRIPTION = "description"
    SHORT_DESCRIPTION = "short"
    MENU_BUTTON = "menu"

    @property
    def key(self) -> str:
        """A hash with a digest of each of this part's calls that Telegram has accepted."""
        return f"profile:{self}"


async def refresh(tx: Transaction, _: str = "") -> None:
    """Have every part compared with what was sent. One that is waiting out a 429 waits on."""
    for part in Part:
        tx.command("ZADD", QUEUE, "NX", to_millis(tx.now), part, signal=QUEUE)


REFRESH = Timer(PROFILE_TIMER, refresh)


class ProfileWorker(JobLoop):
    signal = QUEUE
    capacity = len(Part)

    def __init__(self, store: Store, bot: Bot) -> None:
        super().__init__(store)
        self._bot = bot

    async def run_job(self, queue: str, subject: str) -> None:
        part, store, tried = Part(subject), self.store, set[str]()

        async def untried(tx: Transaction) -> dict[str, ProfileMethod]:
            changed = await self._changed(tx, part)
            if not (left := {n: m for n, m in changed.items() if self._digest(m) not in tried}):
                tx.command("ZREM", QUEUE, part)
            return left

        while calls := await store.transact(untried):
            for name, method in calls.items():
                result = await call(self._bot, method)
                if result.fate is SendStatus.LATER:
                    due = store.time.now() + max(result.retry_after, _LEAST_RETRY)
                    await store.pipeline.call("ZADD", QUEUE, to_millis(due), part.value)
                    return
                # A refusal, as for an organiser who has not started the bot, waits for a refresh.
                tried.add(digest := self._digest(method))
                if method.__api_method__.startswith("delete"):
                    await store.pipeline.call("HDEL", part.key, name)
                elif result.fate is SendStatus.ACCEPTED:
                    await store.pipeline.call("HSET", part.key, name, digest)

    async def _changed(self, tx: Transaction, part: Part) -> dict[str, ProfileMethod]:
        words = [word.decode() for word in await tx.fetch("HGETALL", part.key)]
        sent = dict(zip(words[::2], words[1::2], strict=True))
        wanted = await _wanted(tx, part)
        if part is Part.COMMANDS:
            wanted |= {name: profile.clearing_call(name) for name in sent.keys() - wanted.keys()}
        return {name: each for name, each in wanted.items() if sent.get(name) != self._digest(each)}

    def _digest(self, method: ProfileMethod) -> str:
        """It depends on the token too, since a new one may be another bot's."""
        said = method.model_dump_json().encode()
        return hmac.digest(self._bot.token.encode(), said, "sha256")[:12].hex()


async def _wanted(tx: Transaction, part: Part) -> dict[str, ProfileMethod]:
    if part is Part.COMMANDS:
        return profile.command_calls((await load_organisers(tx)).ids)
    if part is not Part.MENU_BUTTON:
        return profile.description_calls(await current_club(tx), short=part is not Part.DESCRIPTION)
    # A bot that has never had a page leaves the button as it was set in BotFather.
    was_page = await tx.read(_MENU_IS_PAGE)
    if (links := LINKS.get()) and not was_page:
        tx.command("SET", _MENU_IS_PAGE, 1)
    page = links.home if links else None
    return {"": profile.menu_button_call(page)} if page or was_page else {}


class ProfileCall(OutboxItem):
    """A profile call as stored format 2 queues it. Each start refreshes the whole profile."""

    kind = "profile"

    code: str | None = None
    person: int | None = None
    short: bool = False

    async def prepare(self, tx: Transaction) -> None:
        return None
