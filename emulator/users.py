"""People, and what they can do from a Telegram client."""

import re
from collections.abc import Sequence
from dataclasses import replace
from hashlib import blake2b
from secrets import token_hex
from urllib.parse import parse_qs, urlsplit

from emulator.accounts import ANONYMOUS_ADMIN, Account
from emulator.chats import Chat
from emulator.files import File
from emulator.keyboards import Button
from emulator.messages import Content, Message
from emulator.privacy import reaches_bot
from emulator.queries import InlineQuery, Press
from emulator.texts import Text, formatted, typed
from emulator.wire import Json, present
from emulator.world import World

MAX_INLINE_QUERY = 256

_PAYLOAD = re.compile(r"[A-Za-z0-9_-]{0,64}")


class User(Account):
    """A person with a Telegram client.

    Each action queues its updates at once. One that no client offers raises ValueError.
    """

    def __init__(
        self,
        world: World,
        first_name: str,
        last_name: str | None,
        username: str | None,
        language_code: str | None,
    ) -> None:
        super().__init__(world.new_user_id(), first_name, last_name, username, language_code)
        self.chat = Chat(world, self.id, "private", self.full_name, [self])
        self._world = world
        world.accounts[self.id] = self

    def send(
        self,
        text: str,
        chat: Chat | None = None,
        *,
        thread_id: int | None = None,
        reply_to: Message | None = None,
        anonymous: bool = False,
        mention: "User | None" = None,
    ) -> Message:
        content = Content(typed(text, mention))
        if not content.text.plain:
            raise ValueError("a message needs some text")
        chat = chat or (reply_to.chat if reply_to else self.chat)
        return self._deliver(self._post(chat, content, thread_id, reply_to, anonymous=anonymous))

    def send_document(
        self,
        name: str,
        data: bytes,
        chat: Chat | None = None,
        caption: str | None = None,
        *,
        thread_id: int | None = None,
    ) -> Message:
        content = Content(typed(caption or ""), self._world.files.add(File("document", name, data)))
        return self._deliver(self._post(chat or self.chat, content, thread_id))

    def send_photo(self, data: bytes, caption: str = "") -> Message:
        content = Content(typed(caption), self._world.files.add_photo(data))
        return self._deliver(self._post(self.chat, content, None))

    def send_formatted(self, html: str, photos: Sequence[bytes] = ()) -> list[Message]:
        """Send a text with bold words, links and the like, alone or as the caption of photos.

        Several photos are an album, which is a message for each.
        """
        text, album = formatted(html), {"media_group_id": token_hex(8)} if photos[1:] else {}
        files = [self._world.files.add_photo(each) for each in photos]
        contents = [Content(Text() if n else text, file, [], album) for n, file in enumerate(files)]
        return [self._deliver(self._post(self.chat, e, None)) for e in contents or [Content(text)]]

    def send_location(self, latitude: float, longitude: float) -> Message:
        point = {"location": {"latitude": latitude, "longitude": longitude}}
        return self._deliver(self._post(self.chat, Content(attached=point), None))

    def send_contact(self, number: str, owner: Account | None = None) -> Message:
        """Share one's own number, as the bot's button does, or someone else's."""
        owner = owner or self
        contact = {"phone_number": number, "first_name": owner.first_name, "user_id": owner.id}
        return self._deliver(self._post(self.chat, Content(attached={"contact": contact}), None))

    def forward(self, message: Message, chat: Chat | None = None) -> Message:
        copy = self._post(chat or self.chat, replace(message.content, keyboard=[]), None)
        author, date = message.sender.to_json(), int(message.date.timestamp())
        copy.origin = message.origin or {"type": "user", "sender_user": author, "date": date}
        return self._deliver(copy)

    def edit(self, message: Message, text: str) -> None:
        if message.sender is not self:
            raise ValueError("only its author can edit a message")
        message.content = replace(message.content, text=typed(text))
        message.edits, message.edit_date = message.edits + 1, self._world.time.now()
        if reaches_bot(message, self._world):
            self._world.updates.publish("edited_message", message.to_json())
        self._world.changes.announce()

    def open_link(self, url: str, group: Chat | None = None) -> Message:
        """Follow a deep link to the bot. A `startgroup` link needs the group that is picked."""
        link = urlsplit(url if "://" in url else f"https://{url}")
        username = self._world.bot.username or ""
        if link.hostname != "t.me" or link.path.strip("/").lower() != username.lower():
            raise ValueError(f"{url} does not lead to @{username}")
        query = parse_qs(link.query, keep_blank_values=True)
        if ("startgroup" in query) != (group is not None):
            raise ValueError("a startgroup link needs a group, and no other link takes one")
        payload = query.get("startgroup" if group else "start", [""])[0]
        if not _PAYLOAD.fullmatch(payload):
            raise ValueError(f"{payload!r} is not a valid deep-link payload")
        if group is None:
            return self.send(f"/start {payload}")
        group.add_bot(self)
        return self.send(f"/start@{username} {payload}", group)

    def press(self, message: Message, button: Button) -> Press:
        if button.data is None:
            raise ValueError(f"{button} sends nothing to the bot")
        return self.press_data(message, button.data)

    def press_data(self, message: Message, data: str) -> Press:
        """Send any data, as a modified or out-of-date client can."""
        press = Press(token_hex(8), self._world.time.now())
        self._world.presses.add(press)
        instance = blake2b(str(message.chat.id).encode(), digest_size=7).digest()
        query = {
            "id": press.id,
            "from": self.to_json(),
            "chat_instance": str(int.from_bytes(instance)),
            "data": data,
            **_origin(message),
        }
        press.update_id = self._world.updates.publish("callback_query", query)
        return press

    def delete(self, message: Message) -> None:
        """Delete a message. As on Telegram, the bot is not told."""
        message.chat.remove(message)

    def block(self) -> None:
        self.chat.set_bot_status("kicked", self)

    def unblock(self) -> None:
        if self.chat.bot_status == "kicked":
            self.chat.set_bot_status("member", self)

    def inline_query(self, text: str = "", chat: Chat | None = None) -> InlineQuery:
        query = InlineQuery(token_hex(8), self._world.time.now(), text=text[:MAX_INLINE_QUERY])
        self._world.inline_queries.add(query)
        body = {"id": query.id, "from": self.to_json(), "query": query.text, "offset": ""}
        if chat:
            body["chat_type"] = "sender" if chat is self.chat else chat.type
        query.update_id = self._world.updates.publish("inline_query", body)
        return query

    def send_inline_result(
        self, query: InlineQuery, index: int, chat: Chat, *, thread_id: int | None = None
    ) -> Message:
        if query.results is None:
            raise ValueError("the bot has not answered this query")
        message = self._post(chat, query.contents[index], thread_id)
        message.via_bot = self._world.bot
        if message.keyboard:
            message.inline_message_id = token_hex(12)
            self._world.inline_messages[message.inline_message_id] = message
        if self._world.profile.inline_feedback:
            choice = present(
                result_id=query.results[index]["id"],
                query=query.text,
                inline_message_id=message.inline_message_id,
            )
            self._world.updates.publish("chosen_inline_result", choice | {"from": self.to_json()})
        return self._deliver(message)

    def _post(
        self,
        chat: Chat,
        content: Content,
        thread_id: int | None,
        reply_to: Message | None = None,
        *,
        anonymous: bool = False,
    ) -> Message:
        if chat.migrated_to:
            raise ValueError(f"{chat} has become {chat.migrated_to}")
        if thread_id is not None and thread_id not in chat.topics:
            raise ValueError(f"{chat} has no topic {thread_id}")
        if chat.private:
            if chat is not self.chat or anonymous:
                raise ValueError(f"only its owner writes in {chat}, and never anonymously")
            # A client offers a blocked bot's chat only a button that unblocks it.
            self.unblock()
            chat.bot_status = "member"
        thread_id = reply_to.thread_id if reply_to else thread_id
        sender = ANONYMOUS_ADMIN if anonymous else self
        return chat.post(sender, content, thread_id=thread_id, reply_to=reply_to)

    def _deliver(self, message: Message) -> Message:
        if reaches_bot(message, self._world):
            self._world.updates.publish("message", message.to_json())
        return message


def _origin(message: Message) -> Json:
    if message.inline_message_id:
        return {"inline_message_id": message.inline_message_id}
    if message.deleted:
        return {"message": {"chat": message.chat.to_json(), "message_id": message.id, "date": 0}}
    return {"message": message.to_json()}
