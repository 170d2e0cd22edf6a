"""Sending Telegram those parts of the bot's profile that have changed.

These calls have flood limits of their own, with waits of hours. So they pass the outbox by, and
each kind is a job that waits alone.
"""

import hmac
from datetime import timedelta
from enum import StrEnum
from itertools import filterfalse

from aiogram import Bot

from bot.chat.home import profile
from bot.chat.home.profile import ProfileMethod
from bot.child_process import Pool
from bot.club import subscriptions
from bot.club.club_record import PROFILE_TIMER, current_club
from bot.club.organisers import load_organisers
from bot.storage import Job, Task, Timer, Transaction
from bot.telegram.outbox_items import OutboxItem
from bot.telegram.send_results import SendStatus, call
from bot.users.players import is_guest

_MENU_IS_PAGE = "pages:menu"
"""Set while the menu button is one that the bot has pointed at its page."""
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
        Job.PROFILE.post(tx, part, None, "NX")


REFRESH = Timer(PROFILE_TIMER, refresh)


async def plan_calls(bot: Bot, tx: Transaction, subject: str) -> Task | None:
    part, redis = Part(subject), tx.store.pipeline
    if not (calls := await _changed(tx, part)):
        return None

    async def send(_: Pool) -> timedelta:
        """Make the calls, and say for how long Telegram wants a pause, if it does."""
        for name, method in calls.items():
            if (result := await call(bot, method)).status is SendStatus.LATER:
                return max(result.retry_after, _LEAST_RETRY)
            if method.__api_method__.startswith("delete"):
                await redis.call("HDEL", part.key, name)
            elif result.status is SendStatus.ACCEPTED:
                await redis.call("HSET", part.key, name, _digest(tx, method))
        return timedelta(0)

    async def done(tx: Transaction, pause: timedelta | None) -> None:
        # A refusal, as for an organiser who has not started the bot, waits for a refresh.
        if pause or any(each not in calls.values() for each in (await _changed(tx, part)).values()):
            Job.PROFILE.post(tx, part, tx.now + (pause or timedelta(0)))

    return Task(send, done)


async def _changed(tx: Transaction, part: Part) -> dict[str, ProfileMethod]:
    words = [word.decode() for word in await tx.fetch("HGETALL", part.key)]
    sent, wanted = dict(zip(words[::2], words[1::2], strict=True)), await _wanted(tx, part)
    if part is Part.COMMANDS:
        wanted |= {name: profile.clearing_call(name) for name in sent.keys() - wanted.keys()}
    return {name: each for name, each in wanted.items() if sent.get(name) != _digest(tx, each)}


def _digest(tx: Transaction, method: ProfileMethod) -> str:
    """It depends on the token too, since a new one may be another bot's."""
    call = method.model_dump_json().encode()
    return hmac.digest(tx.links.token.encode(), call, "sha256")[:12].hex()


async def _wanted(tx: Transaction, part: Part) -> dict[str, ProfileMethod]:
    if part is Part.COMMANDS:
        organisers = filterfalse(is_guest, (await load_organisers(tx)).ids)
        return profile.command_calls([*organisers, *await subscriptions.group_ids(tx)])
    if part is not Part.MENU_BUTTON:
        return profile.description_calls(await current_club(tx), short=part is not Part.DESCRIPTION)
    # A bot that has never had a page leaves the button as it was set in BotFather.
    was_page = await tx.read(_MENU_IS_PAGE)
    if (page := tx.links.origin and f"{tx.links.origin}/app/") and not was_page:
        tx.command("SET", _MENU_IS_PAGE, 1)
    return {"": profile.menu_button_call(page)} if page or was_page else {}


class ProfileCall(OutboxItem):
    """A profile call as stored format 2 queues it. Each start refreshes the whole profile."""

    kind = "profile"

    code: str | None = None
    person: int | None = None
    short: bool = False

    async def prepare(self, tx: Transaction) -> None:
        return None
