"""Where a message goes."""

from dataclasses import dataclass, field


@dataclass(frozen=True)
class Place:
    """A chat, or one topic of it."""

    chat_id: int
    thread_id: int | None = None
    reply_to: int | None = field(default=None, compare=False)
    """The message to answer, which keeps what is sent among the comments of a channel's post."""

    @property
    def private(self) -> bool:
        return self.chat_id > 0

    def link_to(self, message_id: int) -> str | None:
        """Only a supergroup's messages have links."""
        number = -self.chat_id - 10**12
        return f"https://t.me/c/{number}/{message_id}" if number > 0 else None

    def __str__(self) -> str:
        return f"{self.chat_id}/{self.thread_id or 0}"
