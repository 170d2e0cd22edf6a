"""What the people on the page can do. A deed that no client would allow raises ValueError."""

from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import dataclass
from typing import Literal

from pydantic import Base64Bytes, BaseModel, Field

from bot.sandbox import Chat, Message, User
from bot.sandbox.messages import Content
from bot.sandbox.page.people import Company
from bot.sandbox.queries import ANSWER_WINDOW, InlineQuery, Query
from bot.sandbox.texts import MAX_TEXT, typed
from bot.sandbox.wire import Json, utf16_length


class Order(BaseModel):
    """A deed as the page asks for it. Each deed reads the fields that it needs."""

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
class Hand:
    """One person at the page."""

    company: Company
    person: User
    inline_query: InlineQuery | None = None

    def chat(self, order: Order) -> Chat:
        return self.company.chat(order.chat, self.person)

    def message(self, order: Order) -> Message:
        if (message := self.chat(order).find(order.message)) is None:
            raise ValueError("that message is gone")
        return message

    async def answer_to(self, query: Query) -> None:
        with suppress(TimeoutError):
            await self.company.telegram.until(lambda: query.answered, ANSWER_WINDOW.seconds)


async def _send(hand: Hand, order: Order) -> None:
    if utf16_length(order.text) > MAX_TEXT:
        raise ValueError(f"a message holds at most {MAX_TEXT} characters")
    hand.person.send(
        order.text,
        hand.chat(order),
        thread_id=order.topic,
        reply_to=hand.chat(order).find(order.message),
        anonymous=order.anonymous,
    )


async def _upload(hand: Hand, order: Order) -> None:
    if not order.data:
        raise ValueError("the file is empty")
    chat = hand.chat(order)
    hand.person.send_document(order.name, order.data, chat, order.text, thread_id=order.topic)


async def _press(hand: Hand, order: Order) -> Json:
    press = hand.person.press_data(hand.message(order), order.text)
    await hand.answer_to(press)
    return {"text": press.text, "alert": press.alert, "url": press.url}


async def _open(hand: Hand, order: Order) -> None:
    sent = hand.person.open_link(order.text, hand.company.group if order.chat == "group" else None)
    # The bot gets the link's payload, and the chat shows the bare command.
    sent.content = Content(typed(sent.text.split()[0]))


async def _delete(hand: Hand, order: Order) -> None:
    hand.person.delete(hand.message(order))


async def _inline(hand: Hand, order: Order) -> Json:
    query = hand.inline_query = hand.person.inline_query(order.text, hand.chat(order))
    await hand.answer_to(query)
    return {"results": query.results or []}


async def _pick(hand: Hand, order: Order) -> None:
    query = hand.inline_query
    if query is None or order.index >= len(query.contents):
        raise ValueError("that result is no longer offered")
    hand.person.send_inline_result(query, order.index, hand.chat(order), thread_id=order.topic)


async def _language(hand: Hand, order: Order) -> None:
    hand.company.set_language(hand.person, "en" if order.text == "en" else "ru")


async def _block(hand: Hand, order: Order) -> None:
    person = hand.person
    (person.unblock if person.chat.bot_status == "kicked" else person.block)()


async def _membership(hand: Hand, order: Order) -> None:
    group = hand.company.group
    (group.remove_bot if group.bot_status == "member" else group.add_bot)(hand.person)


async def _photos(hand: Hand, order: Order) -> None:
    hand.company.group.photos_allowed ^= True


async def _upgrade(hand: Hand, order: Order) -> None:
    hand.company.group = hand.company.group.migrate()


async def _add_topic(hand: Hand, order: Order) -> None:
    if hand.company.group.type == "group":
        await _upgrade(hand, order)
    group = hand.company.group
    group.forum = True
    group.add_topic(f"#{len(group.topics) + 1}")


async def _close_topic(hand: Hand, order: Order) -> None:
    group = hand.company.group
    if order.topic is None or order.topic not in group.topics:
        raise ValueError("there is no such topic")
    (group.reopen_topic if group.topics[order.topic].closed else group.close_topic)(order.topic)


DEEDS: dict[str, Callable[[Hand, Order], Awaitable[Json | None]]] = {
    "send": _send,
    "upload": _upload,
    "press": _press,
    "open": _open,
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
