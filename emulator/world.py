"""Everything that Telegram knows, shared by the bot's calls and the users' actions."""

from itertools import count

from emulator.accounts import Account
from emulator.changes import Changes
from emulator.chats import Chat
from emulator.clock import Time
from emulator.files import Files, SelfHosted
from emulator.limits import Limits
from emulator.messages import Message
from emulator.params import Params
from emulator.profile import Profile
from emulator.queries import InlineQuery, OpenQueries, Press
from emulator.updates import Updates
from emulator.webhooks import Webhook
from emulator.wire import BadRequest


class World:
    def __init__(
        self, time: Time, bot: Account, limits: Limits, files: Files, first_message_id: int
    ) -> None:
        self.time = time
        self.bot = bot
        self.limits = limits
        self.profile = Profile()
        self.changes = Changes()
        self.updates = Updates(time, self.changes)
        self.webhook = Webhook(time, self.updates, self.changes)
        self.files = files
        self.self_hosted: SelfHosted | None = None
        self.first_message_id = first_message_id
        self.accounts: dict[int, Account] = {bot.id: bot}
        self.chats: dict[int, Chat] = {}
        self.inline_messages: dict[str, Message] = {}
        self.presses = OpenQueries[Press]()
        self.inline_queries = OpenQueries[InlineQuery]()
        # Real ids outgrew 32 bits long ago.
        self._user_ids = count(5_000_000_001)
        self._group_ids = count(4_000_000_001)

    def new_user_id(self) -> int:
        return next(self._user_ids)

    def new_group_id(self, *, supergroup: bool) -> int:
        return -(next(self._group_ids) + (10**12 if supergroup else 0))

    def addressed_chat(self, params: Params) -> Chat:
        """The chat that a call names, provided that the bot has access to it."""
        if params.values.get("chat_id") in (None, ""):
            raise BadRequest("chat_id is empty")
        chat = self.chats.get(params.chat_id or 0)
        if chat is None:
            raise BadRequest("chat not found")
        chat.check_access()
        return chat
