"""The one HTTP session for every call to Telegram. It is aiogram's, but reads less of a reply."""

from contextlib import suppress
from typing import Any, NamedTuple

from aiogram import Bot
from aiogram.client.session.aiohttp import AiohttpSession
from aiogram.exceptions import TelegramNetworkError
from aiogram.methods import GetChatMember, GetUpdates, Response, TelegramMethod
from aiohttp import ClientError, ClientTimeout
from aiohttp_socks import ProxyConnectionError, ProxyError, ProxyTimeoutError

NETWORK_ERRORS = (
    ClientError,
    OSError,
    EOFError,
    ProxyError,
    ProxyConnectionError,
    ProxyTimeoutError,
)


class Sent(NamedTuple):
    """What this session gives in place of a whole message."""

    message_id: int


class GetRawUpdates(GetUpdates):
    """A poll whose updates come back as plain JSON, so that a bad one cannot fail its batch."""


class GetMemberStatus(GetChatMember):
    """Gives the member's status alone, since servers differ in the other fields."""


class Session(AiohttpSession):
    def __init__(self, proxy: str | None = None, limit: int = 100, **kwargs: Any) -> None:
        super().__init__(limit=limit, **kwargs)
        if proxy:
            # aiogram forgets its certificates and the limit when it is given a proxy.
            direct, self.proxy = self._connector_init, proxy
            self._connector_init |= direct

    async def make_request(
        self, bot: Bot, method: TelegramMethod[Any], timeout: int | None = None
    ) -> Any:
        """Make the call, with aiogram's form written in one piece: part by part costs far more.

        A network error is named by its type alone, as its text may quote the token or the
        proxy's password.
        """
        form, http = self.build_form_data(bot, method)(), await self.create_session()
        try:
            async with http.post(
                self.api.api_url(bot.token, method.__api_method__),
                data=await form.as_bytes(),
                headers={"Content-Type": form.content_type},
                timeout=ClientTimeout(timeout or self.timeout),
            ) as reply:
                content = await reply.text("utf-8")
        except (*NETWORK_ERRORS, UnicodeDecodeError) as error:
            raise TelegramNetworkError(method, type(error).__name__) from None
        return self.check_response(bot, method, reply.status, content).result

    def check_response(
        self, bot: Bot, method: TelegramMethod[Any], status_code: int, content: str
    ) -> Response[Any]:
        """Read a reply. Of a message only the id is taken, so that a field which Telegram has
        since changed cannot fail a send."""
        with suppress(ValueError):
            match self.json_loads(content):
                case {"ok": True, "result": True}:
                    return Response.model_construct(ok=True, result=True)
                case {
                    "ok": True,
                    "result": {"message_id": int(message_id)}
                    | [{"message_id": int(message_id)}, *_],
                }:
                    return Response.model_construct(ok=True, result=Sent(message_id))
                case {"ok": True, "result": list(updates)} if isinstance(method, GetRawUpdates):
                    return Response.model_construct(ok=True, result=updates)
                case {"ok": True, "result": {"status": str(status)}} if isinstance(
                    method, GetMemberStatus
                ):
                    return Response.model_construct(ok=True, result=status)
        return super().check_response(bot, method, status_code, content)
