"""aiogram's HTTP session, made cheaper for the calls that every turn makes."""

from contextlib import suppress
from secrets import token_hex
from typing import Any

from aiogram import Bot
from aiogram.client.session.aiohttp import AiohttpSession
from aiogram.methods import Response, TelegramMethod
from aiogram.types import BufferedInputFile, Message
from aiohttp import BytesPayload
from pydantic_core import from_json

_BOUNDARY = token_hex(16)
_CONTENT_TYPE = f"multipart/form-data; boundary={_BOUNDARY}"
_BLANK = Message.model_validate({"message_id": 0, "date": 1, "chat": {"id": 0, "type": "private"}})


class Session(AiohttpSession):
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
            assert isinstance(file, BufferedInputFile)
            parts += _part(f'name="{name}"; filename="{file.filename}"', file.data)
        if not parts:
            return None
        return BytesPayload(
            b"".join([*parts, f"--{_BOUNDARY}--\r\n".encode()]), content_type=_CONTENT_TYPE
        )

    def check_response(
        self, bot: Bot, method: TelegramMethod[Any], status_code: int, content: str
    ) -> Response[Any]:
        """Only the id of a message is ever read, and a new field in one must not fail its send."""
        with suppress(ValueError):
            match from_json(content):
                case {"ok": True, "result": True}:
                    return Response.model_construct(ok=True, result=True)
                case {"ok": True, "result": {"message_id": int(message_id)}}:
                    return Response.model_construct(
                        ok=True, result=_BLANK.model_copy(update={"message_id": message_id})
                    )
        return super().check_response(bot, method, status_code, content)


def _part(disposition: str, content: bytes) -> list[bytes]:
    head = f"--{_BOUNDARY}\r\nContent-Disposition: form-data; {disposition}\r\n\r\n"
    return [head.encode(), content, b"\r\n"]
