"""The shapes that cross the wire: JSON objects and refusals."""

from http.client import responses
from typing import Any

Json = dict[str, Any]


def present(**fields: Any) -> Json:
    """An object without its absent fields: Telegram never sends null."""
    return {name: value for name, value in fields.items() if value is not None}


def utf16_length(text: str) -> int:
    return len(text.encode("utf-16-le")) // 2


class ApiError(Exception):
    """A call that Telegram refuses. The description gains the status phrase if it lacks it."""

    def __init__(self, status: int, reason: str = "", **parameters: int | None) -> None:
        phrase = responses.get(status, "Error")
        if not reason.startswith(phrase):
            reason = f"{phrase}: {reason}" if reason else phrase
        super().__init__(reason)
        self.status = status
        self.description = reason
        self.parameters = present(**parameters)

    def to_json(self) -> Json:
        return present(
            ok=False,
            error_code=self.status,
            description=self.description,
            parameters=self.parameters or None,
        )


class BadRequest(ApiError):
    def __init__(self, reason: str, **parameters: int) -> None:
        super().__init__(400, reason, **parameters)


class Forbidden(ApiError):
    def __init__(self, reason: str) -> None:
        super().__init__(403, reason)


class TooManyRequests(ApiError):
    def __init__(self, seconds: int) -> None:
        super().__init__(429, f"retry after {seconds}", retry_after=seconds)
