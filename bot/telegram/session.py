"""aiogram's HTTP session, made cheaper for the calls that every turn makes."""

from collections.abc import AsyncGenerator, Callable
from contextlib import suppress
from functools import cache, lru_cache
from secrets import token_hex
from typing import Any, NamedTuple

from aiogram import Bot
from aiogram.client.session.aiohttp import AiohttpSession
from aiogram.client.telegram import TelegramAPIServer
from aiogram.exceptions import TelegramNetworkError
from aiogram.methods import TelegramMethod
from aiogram.types import BufferedInputFile, InputFile
from aiohttp import BytesPayload, ClientError, ClientTimeout
from pydantic_core import from_json
from yarl import URL

_BOUNDARY = token_hex(16)
_CONTENT_TYPE = f"multipart/form-data; boundary={_BOUNDARY}"


class Sent(NamedTuple):
    """What this session gives in place of a whole message."""

    message_id: int


class LateFile(InputFile):
    """It is made only as it is sent."""

    def __init__(self, make: Callable[[], bytes], filename: str) -> None:
        super().__init__(filename)
        self._make = make

    @property
    def data(self) -> bytes:
        return self._make()

    async def read(self, bot: Bot) -> AsyncGenerator[bytes, None]:
        yield self.data


class Session(AiohttpSession):
    async def make_request(
        self, bot: Bot, method: TelegramMethod[Any], timeout: int | None = None
    ) -> Any:
        session, url = await self.create_session(), _url(self.api, bot.token, method.__api_method__)
        form, patience = self.build_form_data(bot, method), _patience(timeout or self.timeout)
        try:
            async with session.post(url, data=form, timeout=patience) as response:
                body = await response.read()
        except (ClientError, TimeoutError) as error:
            # Its text may quote the URL, and with it the token.
            raise TelegramNetworkError(method, type(error).__name__) from None
        # Only the id of a message is ever read, and a new field in one must not fail its send.
        with suppress(ValueError):
            match from_json(body):
                case {"ok": True, "result": True}:
                    return True
                case {"ok": True, "result": {"message_id": int(message_id)}}:
                    return Sent(message_id)
        content = body.decode(errors="replace")
        return self.check_response(bot, method, response.status, content).result

    def build_form_data(self, bot: Bot, method: TelegramMethod[Any]) -> Any:
        """One buffer, where aiohttp would write each field and its headers to the socket apart."""
        files: dict[str, Any] = {}
        parts = []
        if keyboard := getattr(method, "reply_markup", None):
            parts += _part(
                'name="reply_markup"', keyboard.model_dump_json(exclude_none=True).encode()
            )
        fields = method.model_dump(warnings=False, exclude_none=True, exclude={"reply_markup"})
        for name, value in fields.items():
            if text := self.prepare_value(value, bot=bot, files=files):
                parts += _part(f'name="{name}"', text.encode())
        for name, file in files.items():
            assert isinstance(file, BufferedInputFile | LateFile)
            parts += _part(f'name="{name}"; filename="{file.filename}"', file.data)
        if not parts:
            return None
        return BytesPayload(
            b"".join([*parts, f"--{_BOUNDARY}--\r\n".encode()]), content_type=_CONTENT_TYPE
        )


@lru_cache(maxsize=64)
def _url(api: TelegramAPIServer, token: str, method: str) -> URL:
    return URL(api.api_url(token, method))


@cache
def _patience(seconds: float) -> ClientTimeout:
    return ClientTimeout(seconds)


def _part(disposition: str, content: bytes) -> list[bytes]:
    head = f"--{_BOUNDARY}\r\nContent-Disposition: form-data; {disposition}\r\n\r\n"
    return [head.encode(), content, b"\r\n"]
