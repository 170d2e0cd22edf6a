"""The people on the page, their chats, and all of it as the page reads it."""

from emulator import Chat, Emulator, File, Message, User
from emulator.wire import Json, present

_SHOWN_MESSAGES = 80
_NAMES = {"ru": ("Игрок 1", "Игрок 2", "Зритель"), "en": ("Player 1", "Player 2", "Spectator")}
_USERNAMES = ("player_one", "player_two", "spectator")


class DemoPeople:
    """Two people with a phone each, and a third who is only in their group."""

    def __init__(self, telegram: Emulator) -> None:
        self.telegram = telegram
        self.users = [telegram.user("", username=username) for username in _USERNAMES]
        for person in self.users:
            self.set_language(person, "ru")
        first, second, _ = self.users
        for person in (first, second):
            # The bot may remember them from an earlier run.
            person.chat.bot_status = "member"
        self.direct = telegram.group("direct", [first, second], with_bot=False)
        """Stands for the two people's chat with each other."""
        self.group = telegram.group(
            "Demo", self.users, supergroup=False, admins=[first], with_bot=False
        )
        self.group.add_bot(first)

    def set_language(self, person: User, code: str) -> None:
        person.first_name = _NAMES[code][self.users.index(person)]
        person.language_code = code

    def chat(self, name: str, person: User) -> Chat:
        return {"private": person.chat, "group": self.group, "direct": self.direct}[name]

    def file(self, file_id: str) -> File | None:
        files = (m.content.file for chat in self.telegram.chats for m in reversed(chat.messages))
        return next((file for file in files if file and file.id == file_id), None)

    def to_json(self) -> Json:
        group = self.group
        return {
            "version": self.telegram.version,
            "bot": self.telegram.username,
            "menu_button": self.telegram.profile.menu_button,
            "people": [self._person(person) for person in self.users],
            "direct": _messages(self.direct),
            "group": {
                "messages": _messages(group),
                "basic": group.type == "group",
                "has_bot": group.bot_status == "member",
                "photos": group.photos_allowed,
                "topics": [
                    {"id": topic_id, "name": topic.name, "closed": topic.closed}
                    for topic_id, topic in group.topics.items()
                ],
            },
        }

    def _person(self, person: User) -> Json:
        profile, code = self.telegram.profile, person.language_code or ""
        admin = person in self.group.admins
        return {
            "id": person.id,
            "name": person.first_name,
            "username": person.username,
            "language": code,
            "admin": admin,
            "blocked": person.chat.bot_status == "kicked",
            "description": profile.descriptions.get(code) or profile.descriptions.get("", ""),
            "commands": {
                "private": profile.menu(person.id, person.id, code, admin=False),
                "group": profile.menu(self.group.id, person.id, code, admin=admin),
            },
            "messages": _messages(person.chat),
            "reply_keyboard": person.chat.reply_keyboard,
        }


def _messages(chat: Chat) -> list[Json]:
    return [_message(message) for message in chat.messages[-_SHOWN_MESSAGES:]]


def _message(message: Message) -> Json:
    file, reply = message.content.file, message.reply_to
    return present(
        id=message.id,
        sender=message.sender.id,
        name=message.sender.full_name,
        via=message.via_bot.username if message.via_bot else None,
        date=message.date.timestamp(),
        topic=message.thread_id,
        silent=message.silent,
        reply={"name": reply.sender.full_name, "text": reply.text} if reply else None,
        text=message.text or message.content.attached.get("contact", {}).get("phone_number", ""),
        entities=message.entities,
        file=_file(file) if file else None,
        keyboard=[[button.raw for button in row] for row in message.keyboard],
    )


def _file(file: File) -> Json:
    return file.identity() | present(
        kind=file.kind, name=file.name, width=file.width, height=file.height
    )
