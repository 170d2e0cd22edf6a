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

    company: DemoPeople
    person: User
    inline_query: InlineQuery | None = None

    def chat(self, order: ActionRequest) -> Chat:
        return self.company.chat(order.chat, self.person)

    def message(self, order: ActionRequest) -> Message:
        if (message := self.chat(order).find(order.message)) is None:
            raise ValueError("that message is gone")
        return message

    async def answer_to(self, query: Query) -> None:
        with suppress(TimeoutError):
            await self.company.telegram.until(lambda: query.answered, ANSWER_WINDOW.seconds)


async def _send(phone: Phone, order: ActionRequest) -> None:
    if utf16_length(order.text) > MAX_TEXT:
        raise ValueError(f"a message holds at most {MAX_TEXT} characters")
    phone.person.send(
        order.text,
        phone.chat(order),
        thread_id=order.topic,
        reply_to=phone.chat(order).find(order.message),
        anonymous=order.anonymous,
    )


async def _upload(phone: Phone, order: ActionRequest) -> None:
    if not order.data:
        raise ValueError("the file is empty")
    chat = phone.chat(order)
    if chat.private and order.name.lower().endswith((".jpg", ".jpeg", ".png")):
        try:
            phone.person.send_photo(order.data, order.text)
        except ApiError as error:
            raise ValueError(error.description) from None
    else:
        phone.person.send_document(order.name, order.data, chat, order.text, thread_id=order.topic)


async def _contact(phone: Phone, order: ActionRequest) -> None:
    phone.person.send_contact(f"+7000000000{order.person}")


async def _press(phone: Phone, order: ActionRequest) -> Json:
    press = phone.person.press_data(phone.message(order), order.text)
    await phone.answer_to(press)
    return {"text": press.text, "alert": press.alert, "url": press.url}


async def _open(phone: Phone, order: ActionRequest) -> None:
    sent = phone.person.open_link(
        order.text, phone.company.group if order.chat == "group" else None
    )
    # The bot gets the link's payload, and the chat shows the bare command.
    sent.content = Content(typed(sent.text.split()[0]))


async def _launch(phone: Phone, order: ActionRequest) -> Json:
    return {"url": phone.company.telegram.launch_url(phone.person, order.text)}


async def _delete(phone: Phone, order: ActionRequest) -> None:
    phone.person.delete(phone.message(order))


async def _inline(phone: Phone, order: ActionRequest) -> Json:
    query = phone.inline_query = phone.person.inline_query(order.text, phone.chat(order))
    await phone.answer_to(query)
    return {"results": query.results or []}


async def _pick(phone: Phone, order: ActionRequest) -> None:
    query = phone.inline_query
    if query is None or order.index >= len(query.contents):
        raise ValueError("that result is no longer offered")
    phone.person.send_inline_result(query, order.index, phone.chat(order), thread_id=order.topic)


async def _language(phone: Phone, order: ActionRequest) -> None:
    phone.company.set_language(phone.person, "en" if order.text == "en" else "ru")


async def _block(phone: Phone, order: ActionRequest) -> None:
    person = phone.person
    (person.unblock if person.chat.bot_status == "kicked" else person.block)()


async def _membership(phone: Phone, order: ActionRequest) -> None:
    group = phone.company.group
    (group.remove_bot if group.bot_status == "member" else group.add_bot)(phone.person)


async def _photos(phone: Phone, order: ActionRequest) -> None:
    phone.company.group.photos_allowed ^= True


async def _upgrade(phone: Phone, order: ActionRequest) -> None:
    phone.company.group = phone.company.group.migrate()


async def _add_topic(phone: Phone, order: ActionRequest) -> None:
    if phone.company.group.type == "group":
        await _upgrade(phone, order)
    group = phone.company.group
    group.forum = True
    group.add_topic(f"#{len(group.topics) + 1}")


async def _close_topic(phone: Phone, order: ActionRequest) -> None:
    group = phone.company.group
    if order.topic is None or order.topic not in group.topics:
        raise ValueError("there is no such topic")
    (group.reopen_topic if group.topics[order.topic].closed else group.close_topic)(order.topic)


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
