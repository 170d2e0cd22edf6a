"""What the people on the page can do. An action that no client allows raises ValueError."""

from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import dataclass
from typing import Literal

from pydantic import Base64Bytes, BaseModel, Field

from emulator import Chat, Message, User
from emulator.messages import Content
from emulator.page.people import DemoPeople
from emulator.queries import ANSWER_WINDOW, InlineQuery, Query
from emulator.texts import MAX_TEXT, typed
from emulator.wire import ApiError, Json, utf16_length


class ActionRequest(BaseModel):
    """An action as the page asks for it. Each action reads the fields that it needs."""

    person: int = Field(ge=0, le=2)
    chat: Literal["private", "group", "direct"] = "private"
    topic: int | None = None
    message: int | None = None
    text: str = ""
    anonymous: bool = False
    index: int = Field(default=0, ge=0)
    name: str = ""
    data: Base64Bytes = b""


@dataclass
class Phone:
    """One person at the page."""

    people: DemoPeople
    person: User
    inline_query: InlineQuery | None = None

    def chat(self, asked: ActionRequest) -> Chat:
        return self.people.chat(asked.chat, self.person)

    def message(self, asked: ActionRequest) -> Message:
        if (message := self.chat(asked).find(asked.message)) is None:
            raise ValueError("that message is gone")
        return message

    async def answer_to(self, query: Query) -> None:
        with suppress(TimeoutError):
            await self.people.telegram.until(lambda: query.answered, ANSWER_WINDOW.seconds)


async def _send(phone: Phone, asked: ActionRequest) -> None:
    if utf16_length(asked.text) > MAX_TEXT:
        raise ValueError(f"a message holds at most {MAX_TEXT} characters")
    phone.person.send(
        asked.text,
        phone.chat(asked),
        thread_id=asked.topic,
        reply_to=phone.chat(asked).find(asked.message),
        anonymous=asked.anonymous,
    )


async def _upload(phone: Phone, asked: ActionRequest) -> None:
    if not asked.data:
        raise ValueError("the file is empty")
    chat = phone.chat(asked)
    if chat.private and asked.name.lower().endswith((".jpg", ".jpeg", ".png")):
        try:
            phone.person.send_photo(asked.data, asked.text)
        except ApiError as error:
            raise ValueError(error.description) from None
    else:
        phone.person.send_document(asked.name, asked.data, chat, asked.text, thread_id=asked.topic)


async def _contact(phone: Phone, asked: ActionRequest) -> None:
    phone.person.send_contact(f"+7000000000{asked.person}")


async def _press(phone: Phone, asked: ActionRequest) -> Json:
    press = phone.person.press_data(phone.message(asked), asked.text)
    await phone.answer_to(press)
    return {"text": press.text, "alert": press.alert, "url": press.url}


async def _open(phone: Phone, asked: ActionRequest) -> None:
    sent = phone.person.open_link(asked.text, phone.people.group if asked.chat == "group" else None)
    # The bot gets the link's payload, and the chat shows the bare command.
    sent.content = Content(typed(sent.text.split()[0]))


async def _launch(phone: Phone, asked: ActionRequest) -> Json:
    return {"url": phone.people.telegram.launch_url(phone.person, asked.text)}


async def _delete(phone: Phone, asked: ActionRequest) -> None:
    phone.person.delete(phone.message(asked))


async def _inline(phone: Phone, asked: ActionRequest) -> Json:
    query = phone.inline_query = phone.person.inline_query(asked.text, phone.chat(asked))
    await phone.answer_to(query)
    return {"results": query.results or []}


async def _pick(phone: Phone, asked: ActionRequest) -> None:
    query = phone.inline_query
    if query is None or asked.index >= len(query.contents):
        raise ValueError("that result is no longer offered")
    phone.person.send_inline_result(query, asked.index, phone.chat(asked), thread_id=asked.topic)


async def _language(phone: Phone, asked: ActionRequest) -> None:
    phone.people.set_language(phone.person, "en" if asked.text == "en" else "ru")


async def _block(phone: Phone, asked: ActionRequest) -> None:
    person = phone.person
    (person.unblock if person.chat.bot_status == "kicked" else person.block)()


async def _membership(phone: Phone, asked: ActionRequest) -> None:
    group = phone.people.group
    (group.remove_bot if group.bot_status == "member" else group.add_bot)(phone.person)


async def _photos(phone: Phone, asked: ActionRequest) -> None:
    phone.people.group.photos_allowed ^= True


async def _upgrade(phone: Phone, asked: ActionRequest) -> None:
    phone.people.group = phone.people.group.migrate()


async def _add_topic(phone: Phone, asked: ActionRequest) -> None:
    if phone.people.group.type == "group":
        await _upgrade(phone, asked)
    group = phone.people.group
    group.forum = True
    group.add_topic(f"#{len(group.topics) + 1}")


async def _close_topic(phone: Phone, asked: ActionRequest) -> None:
    group = phone.people.group
    if asked.topic is None or asked.topic not in group.topics:
        raise ValueError("there is no such topic")
    (group.reopen_topic if group.topics[asked.topic].closed else group.close_topic)(asked.topic)


ACTIONS: dict[str, Callable[[Phone, ActionRequest], Awaitable[Json | None]]] = {
    "send": _send,
    "upload": _upload,
    "contact": _contact,
    "press": _press,
    "open": _open,
    "launch": _launch,
    "delete": _delete,
    "inline": _inline,
    "pick": _pick,
    "language": _language,
    "block": _block,
    "membership": _membership,
    "photos": _photos,
    "upgrade": _upgrade,
    "add-topic": _add_topic,
    "close-topic": _close_topic,
}
