"""Private chats, groups and forums, and what the bot may do in each."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from emulator.accounts import Account
from emulator.messages import Content, Message
from emulator.texts import typed
from emulator.wire import BadRequest, Forbidden, Json, present

if TYPE_CHECKING:
    from emulator.world import World


@dataclass
class Topic:
    name: str
    opening: Json = field(repr=False)
    closed: bool = False


class Chat:
    def __init__(
        self, world: World, chat_id: int, kind: str, title: str, members: list[Account]
    ) -> None:
        self.id = chat_id
        self.type = kind
        self.title = title
        self.members = members
        self.admins: list[Account] = []
        """The first of them owns the group."""
        self.forum = False
        self.topics: dict[int, Topic] = {}
        self.photos_allowed = True
        self.texts_allowed = True
        self.bot_status = "left"
        """Telegram's word: "member", "kicked" (also a block), or "left" (also never started)."""
        self.bot_is_admin = False
        self.bot_posted_last = False
        """Whether, of all the bots in the group, this one wrote most recently."""
        self.reply_keyboard: list[Json] = []
        """The buttons that the bot has put in place of the letters."""
        self.migrated_to: Chat | None = None
        self._world = world
        self._messages: dict[int, Message] = {}
        self._last_id = world.first_message_id - 1
        world.chats[chat_id] = self

    def __repr__(self) -> str:
        return f"<Chat {self.id} {self.title!r}>"

    @property
    def private(self) -> bool:
        return self.type == "private"

    @property
    def messages(self) -> list[Message]:
        """The messages that still exist, oldest first, without service messages."""
        return list(self._messages.values())

    @property
    def last(self) -> Message:
        if not self._messages:
            raise LookupError(f"{self} has no messages")
        return next(reversed(self._messages.values()))

    def find(self, message_id: int | None) -> Message | None:
        return self._messages.get(message_id or 0)

    def add_topic(self, name: str) -> int:
        if not self.forum:
            raise ValueError(f"{self} is not a forum")
        opening = self._service(forum_topic_created={"name": name, "icon_color": 0x6FB9F0})
        topic_id: int = opening["message_id"]
        opening |= {"message_thread_id": topic_id, "is_topic_message": True}
        self.topics[topic_id] = Topic(name, opening)
        self._world.changes.announce()
        return topic_id

    def close_topic(self, topic_id: int) -> None:
        self.topics[topic_id].closed = True
        self._world.changes.announce()

    def reopen_topic(self, topic_id: int) -> None:
        self.topics[topic_id].closed = False
        self._world.changes.announce()

    def delete_topic(self, topic_id: int) -> None:
        del self.topics[topic_id]
        for message in self.messages:
            if message.thread_id == topic_id:
                self.remove(message)
        self._world.changes.announce()

    def add_channel_post(self, text: str) -> Message:
        """Copy in a post of the channel that this group discusses. Comments are replies to it."""
        channel = {"id": self.id - 10**9, "type": "channel", "title": self.title}
        post = self.post(Account(777_000, "Telegram", None, None, None), Content(typed(text)))
        date = int(post.date.timestamp())
        post.origin = {"type": "channel", "chat": channel, "message_id": post.id, "date": date}
        post.channel = channel
        return post

    def migrate(self) -> Chat:
        """Upgrade a basic group. The supergroup has a new id and none of the old messages."""
        if self.type != "group" or self.migrated_to:
            raise ValueError("only a basic group (supergroup=False) can migrate, and only once")
        chat_id = self._world.new_group_id(supergroup=True)
        supergroup = Chat(self._world, chat_id, "supergroup", self.title, [*self.members])
        supergroup.admins = [*self.admins]
        supergroup.bot_status, supergroup.bot_is_admin = self.bot_status, self.bot_is_admin
        supergroup.photos_allowed = self.photos_allowed
        supergroup.texts_allowed = self.texts_allowed
        supergroup.bot_posted_last = self.bot_posted_last
        self.migrated_to = supergroup
        if self.bot_status == "member":
            self._world.updates.publish("message", self._service(migrate_to_chat_id=supergroup.id))
            self._world.updates.publish(
                "message", supergroup._service(migrate_from_chat_id=self.id)
            )
        self._world.changes.announce()
        return supergroup

    def add_bot(self, by: Account) -> None:
        self.bot_is_admin |= self.type == "channel"  # a bot can join a channel only as its admin
        if self.set_bot_status("member", by) and self.type != "channel":
            joined = self._service(by, new_chat_members=[self._world.bot.to_json()])
            self._world.updates.publish("message", joined)

    def remove_bot(self, by: Account) -> None:
        self.set_bot_status("kicked", by)
        self.bot_is_admin = False

    def set_bot_status(self, status: str, by: Account) -> bool:
        """Tell the bot of its new status. False if it had that status already."""
        if status == self.bot_status:
            return False
        before = self.member_json(self._world.bot)
        self.bot_status = status
        change = {
            "chat": self.to_json(),
            "from": by.to_json(),
            "date": int(self._world.time.now().timestamp()),
            "old_chat_member": before,
            "new_chat_member": self.member_json(self._world.bot),
        }
        self._world.updates.publish("my_chat_member", change)
        self._world.changes.announce()
        return True

    def post(
        self,
        sender: Account,
        content: Content,
        *,
        thread_id: int | None = None,
        reply_to: Message | None = None,
    ) -> Message:
        self._last_id += 1
        now = self._world.time.now()
        message = Message(self._last_id, self, sender, now, content, thread_id, reply_to)
        self._messages[message.id] = message
        self.bot_posted_last |= message.from_bot
        self._world.changes.announce()
        return message

    def remove(self, message: Message) -> None:
        self._messages.pop(message.id, None)
        message.deleted = True
        self._world.changes.announce()

    def check_access(self) -> None:
        if self.bot_status == "member":
            return
        kicked = self.bot_status == "kicked"
        if self.private and kicked:
            raise Forbidden("bot was blocked by the user")
        if self.private:
            raise Forbidden("bot can't initiate conversation with a user")
        reason = "was kicked from" if kicked else "is not a member of"
        raise Forbidden(f"bot {reason} the {self.type} chat")

    def check_not_migrated(self) -> None:
        if self.migrated_to:
            raise BadRequest(
                "group chat was upgraded to a supergroup chat",
                migrate_to_chat_id=self.migrated_to.id,
            )

    def check_topic(self, thread_id: int | None) -> None:
        if thread_id is None:
            return
        if thread_id not in self.topics:
            raise BadRequest("message thread not found")
        if self.topics[thread_id].closed and not self.bot_is_admin:
            raise BadRequest("TOPIC_CLOSED")

    def check_rights(self, file_kind: str | None) -> None:
        if file_kind == "photo" and not self.photos_allowed:
            raise BadRequest("not enough rights to send photos to the chat")
        if file_kind is None and not self.texts_allowed:
            raise BadRequest("not enough rights to send text messages to the chat")

    def to_json(self) -> Json:
        if not self.private:
            return present(
                id=self.id, type=self.type, title=self.title, is_forum=self.forum or None
            )
        user = self.members[0]
        return present(
            id=self.id,
            type=self.type,
            first_name=user.first_name,
            last_name=user.last_name,
            username=user.username,
        )

    def member_json(self, account: Account) -> Json:
        if account is self._world.bot:
            promoted = self.bot_is_admin and self.bot_status == "member"
            status = "administrator" if promoted else self.bot_status
        elif account in self.admins:
            status = "creator" if account is self.admins[0] else "administrator"
        else:
            status = "member" if account in self.members else "left"
        return {"status": status, "user": account.to_json(), **_STATUS_FIELDS.get(status, {})}

    def _service(self, by: Account | None = None, **event: object) -> Json:
        self._last_id += 1
        return {
            "message_id": self._last_id,
            "date": int(self._world.time.now().timestamp()),
            "chat": self.to_json(),
            "from": (by or [*self.admins, *self.members][0]).to_json(),
            **event,
        }


_ADMIN_RIGHTS = (
    "can_change_info",
    "can_delete_messages",
    "can_delete_stories",
    "can_edit_stories",
    "can_invite_users",
    "can_manage_chat",
    "can_manage_video_chats",
    "can_post_stories",
    "can_promote_members",
    "can_restrict_members",
)
_STATUS_FIELDS: dict[str, Json] = {
    "creator": {"is_anonymous": False},
    "administrator": {
        "is_anonymous": False,
        "can_be_edited": False,
        **dict.fromkeys(_ADMIN_RIGHTS, True),
    },
    "kicked": {"until_date": 0},
}
