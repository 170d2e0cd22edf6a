"""The emulator as it is driven from Python."""

import asyncio
import hmac
import json
from collections.abc import Callable, Iterable
from datetime import timedelta
from pathlib import Path
from random import Random
from typing import Self, TypeVar
from urllib.parse import quote, urlencode

from aiohttp import web

from emulator.accounts import Account
from emulator.chats import Chat
from emulator.clock import RealTime, Time
from emulator.faults import Hold, Target
from emulator.files import Files, SelfHosted
from emulator.gateway import Gateway
from emulator.limits import Limits
from emulator.profile import Audience
from emulator.users import User
from emulator.wire import ApiError, Json
from emulator.world import World

T = TypeVar("T")

HOST = "127.0.0.1"


class Emulator:
    """Telegram for one bot.

    Rates are per chat and per minute; None lifts a limit. `log_size` is how many of the latest
    calls are kept in `calls`, and how many of the latest file ids stay valid; None keeps them all.
    """

    def __init__(
        self,
        time: Time | None = None,
        *,
        token: str = "123456:TEST-token",
        username: str = "nardy_bot",
        private_rate: int | None = 60,
        group_rate: int | None = 20,
        log_size: int | None = None,
        first_message_id: int = 1,
    ) -> None:
        self.token = token
        self.username = username
        self.limits = Limits(private_rate, group_rate)
        bot = Account(int(token.partition(":")[0]), username, username=username, is_bot=True)
        self._world = World(time or RealTime(), bot, self.limits, Files(log_size), first_message_id)
        self._gateway = Gateway(self._world, token, log_size)
        self._runner: web.AppRunner | None = None
        self.profile = self._world.profile
        self.app = self._gateway.app
        self.calls = self._gateway.calls
        self.callers = self._gateway.callers

    async def __aenter__(self) -> Self:
        await self.start()
        return self

    async def __aexit__(self, *exception: object) -> None:
        await self.stop()

    async def start(self, port: int = 0) -> None:
        runner = web.AppRunner(
            self.app, access_log=None, handler_cancellation=True, shutdown_timeout=0.2
        )
        await runner.setup()
        try:
            await web.TCPSite(runner, HOST, port).start()
        except OSError:
            await runner.cleanup()
            raise
        self._runner = runner

    async def stop(self) -> None:
        """Stop serving. Calls that are still stalled or polling are answered with 502."""
        if runner := self._runner:
            self._runner = None
            await runner.cleanup()

    @property
    def url(self) -> str:
        if self._runner is None:
            raise RuntimeError("the emulator is not running")
        return f"http://{HOST}:{self._runner.addresses[0][1]}"

    def user(
        self,
        first_name: str,
        *,
        last_name: str | None = None,
        username: str | None = None,
        language_code: str | None = "en",
    ) -> User:
        """Someone who has not started the bot yet."""
        self._world.changes.announce()
        return User(self._world, first_name, last_name, username, language_code)

    def group(
        self,
        title: str,
        members: Iterable[User],
        *,
        forum: bool = False,
        supergroup: bool = True,
        admins: Iterable[User] = (),
        with_bot: bool = True,
    ) -> Chat:
        """A group that already exists: creating it queues no update."""
        if forum and not supergroup:
            raise ValueError("a forum is always a supergroup")
        chat_id = self._world.new_group_id(supergroup=supergroup)
        kind = "supergroup" if supergroup else "group"
        chat = Chat(self._world, chat_id, kind, title, [*members])
        chat.admins = [*admins]
        chat.forum = forum
        chat.bot_status = "member" if with_bot else "left"
        self._world.changes.announce()
        return chat

    def channel(self, title: str, admins: Iterable[User]) -> Chat:
        """A channel that the bot has yet to be added to."""
        chat = self.group(title, admins := [*admins], admins=admins, with_bot=False)
        chat.type = "channel"
        return chat

    def add_photo(self, data: bytes) -> str:
        """The id of a photo, as if someone had sent it to the bot."""
        return self._world.files.add_photo(data).id

    @property
    def users(self) -> list[User]:
        return [account for account in self._world.accounts.values() if isinstance(account, User)]

    @property
    def chats(self) -> list[Chat]:
        return list(self._world.chats.values())

    def commands(self, language: str = "", scope: str = "default") -> list[Json]:
        """What the bot set for exactly this language and scope, with no fallback."""
        return self.profile.commands.get(Audience(language, scope), [])

    @property
    def pending_updates(self) -> int:
        return self._world.updates.pending

    @property
    def polling(self) -> bool:
        """Whether a long poll is waiting for updates."""
        return self._world.updates.polling

    @property
    def webhook_retries(self) -> int:
        """How many updates are waiting for another try at the webhook."""
        return self._world.webhook.retrying

    def push_update(self, raw: Json) -> int:
        """Queue any body at all, whatever `allowed_updates` says."""
        return self._world.updates.push(raw)

    def redeliver(self, update_id: int) -> None:
        self._world.updates.redeliver(update_id)

    def reorder(self, random: Random) -> None:
        """From now on, shuffle each batch of polled updates."""
        self._world.updates.shuffle = random

    def fail(
        self,
        method: str | None,
        status: int,
        description: str = "",
        *,
        chat_id: int | None = None,
        retry_after: int | None = None,
        times: int = 1,
    ) -> None:
        """Refuse the next matching calls. None matches every method but getUpdates."""
        if retry_after is not None and not description:
            description = f"retry after {retry_after}"
        error = ApiError(status, description, retry_after=retry_after)
        target = Target(method, chat_id)
        if times > 0 and self.polling and target.matches("getUpdates", None):
            self._world.updates.interrupt(error)
            times -= 1
        self._gateway.faults.fail(target, error, times)

    def recover(self) -> None:
        """Cancel the failures that are still to come."""
        self._gateway.faults.clear_failures()

    def hold(
        self, method: str | None, *, chat_id: int | None = None, applied: bool = False
    ) -> Hold:
        """Stall the next matching call: before it takes effect or, if `applied`, after."""
        return self._gateway.faults.hold(Target(method, chat_id), applied=applied)

    def slow_down(self, seconds: Callable[[str], float]) -> None:
        """Make each call take as long as `seconds` gives for its method."""
        self._gateway.faults.latency = lambda method: timedelta(seconds=seconds(method))

    def self_host(self, folder: Path, *, local: bool) -> None:
        """Act as a self-hosted server whose working folder that is."""
        self._world.self_hosted = SelfHosted(folder / self.token, local)

    def launch_data(self, user: User) -> str:
        """What a client gives a Mini App that this person opens, signed as Telegram signs it."""
        fields = {
            "auth_date": str(int(self._world.time.now().timestamp())),
            "user": json.dumps(user.to_json()),
        }
        signed = "\n".join(f"{name}={value}" for name, value in sorted(fields.items()))
        secret = hmac.digest(b"WebAppData", self.token.encode(), "sha256")
        return urlencode(fields | {"hash": hmac.digest(secret, signed.encode(), "sha256").hex()})

    def launch_url(self, user: User, url: str) -> str:
        fields = {
            "tgWebAppData": self.launch_data(user),
            "tgWebAppVersion": "8.0",
            "tgWebAppPlatform": "web",
        }
        return f"{url}#{urlencode(fields, quote_via=quote)}"

    def forget_files(self) -> None:
        """Invalidate every file_id issued so far. Messages keep their files."""
        self._world.files.clear()

    @property
    def version(self) -> int:
        """Grows with every call, update and change to a chat."""
        return self._world.changes.version

    def announce(self) -> None:
        """Wake whoever waits for a change, after one made directly to a user or a chat."""
        self._world.changes.announce()

    async def changed(self, since: int | None = None) -> int:
        """Wait for a version other than `since`, by default the current one, and return it."""
        return await self._world.changes.after(self.version if since is None else since)

    async def until(self, condition: Callable[[], T], timeout: float | None = 5) -> T:
        """Wait for a true result. The timeout is in real seconds, so that a test cannot hang."""
        async with asyncio.timeout(timeout):
            while not (result := condition()):
                await self.changed()
            return result
