"""The HTTP face of the Bot API: tokens, routing, injected faults and the call log."""

import asyncio
from datetime import timedelta

from aiohttp import web

from emulator.calls import Call
from emulator.faults import Faults, Hold
from emulator.files import MAX_DOWNLOAD_BYTES, MAX_UPLOAD_BYTES
from emulator.methods import METHODS
from emulator.methods.reading import get_updates
from emulator.params import Params, read_params
from emulator.wire import ApiError, BadRequest
from emulator.world import World

# Telegram ignores the case of method names.
_NAMES = {name.lower(): name for name in [*METHODS, "getUpdates"]}


class Gateway:
    def __init__(self, world: World, token: str, log_size: int | None) -> None:
        self.faults = Faults()
        self.calls: list[Call] = []
        self.callers: set[str | None] = set()
        """The addresses that requests have come from."""
        self.app = web.Application(client_max_size=MAX_UPLOAD_BYTES)
        self.app.router.add_route("*", "/bot{token}/{method}", self._serve_call)
        self.app.router.add_get("/file/bot{token}/{folder}/{file_id}", self._serve_file)
        self.app.on_shutdown.append(self._hang_up)
        self._world = world
        self._token = token
        self._log_size = log_size
        self._stalled_edits: dict[str, Hold] = {}

    async def _hang_up(self, app: web.Application) -> None:
        self.faults.abort_holds(ApiError(502))
        self._world.webhook.point("", "")
        self._world.updates.interrupt(ApiError(502))

    async def _serve_file(self, request: web.Request) -> web.Response:
        self.callers.add(request.remote)
        file = self._world.files.get(request.match_info["file_id"])
        authorized = request.match_info["token"] == self._token
        if (
            not authorized
            or self._world.self_hosted
            or file is None
            or len(file.data) > MAX_DOWNLOAD_BYTES
        ):
            return web.json_response(ApiError(404).to_json(), status=404)
        return web.Response(body=file.data)

    async def _serve_call(self, request: web.Request) -> web.Response:
        self.callers.add(request.remote)
        method = _NAMES.get(request.match_info["method"].lower(), request.match_info["method"])
        try:
            params = await _read(request)
        except ApiError as error:
            return self._refuse(method, Params(), error)
        if request.match_info["token"] != self._token:
            return self._refuse(method, params, ApiError(401))
        answer = self._answer(method, params)
        # A poll ends with its connection; any other call takes effect even if its caller is gone.
        return await (answer if method == "getUpdates" else asyncio.shield(answer))

    async def _answer(self, method: str, params: Params) -> web.Response:
        try:
            result = await self._perform_with_holds(method, params)
        except ApiError as error:
            return self._refuse(method, params, error)
        self._record(method, params, 200, "")
        return web.json_response({"ok": True, "result": result})

    def _refuse(self, method: str, params: Params, error: ApiError) -> web.Response:
        self._record(method, params, error.status, error.description)
        return web.json_response(error.to_json(), status=error.status)

    async def _perform_with_holds(self, method: str, params: Params) -> object:
        edited = _edited_message(method, params)
        if edited and (unfinished := self._stalled_edits.pop(edited, None)):
            unfinished.abort(BadRequest("canceled by new edit message request"))
        hold = self.faults.take_hold(method, params.chat_id)
        if hold and not hold.applied:
            if edited:
                self._stalled_edits[edited] = hold
            await hold.stall()
        half_way = self.faults.latency(method) / 2
        try:
            await self._pause(half_way)
            result = await self._perform(method, params)
            await self._pause(half_way)
            return result
        finally:
            if hold and hold.applied:
                self._world.changes.announce()
                await hold.stall()

    async def _pause(self, span: timedelta) -> None:
        if span:
            await self._world.time.wait(self._world.time.now() + span)

    async def _perform(self, method: str, params: Params) -> object:
        if failure := self.faults.take_failure(method, params.chat_id):
            raise failure
        if method == "getUpdates":
            return await get_updates(self._world, params)
        if method not in METHODS:
            raise ApiError(404, "method not found")
        return METHODS[method](self._world, params)

    def _record(self, method: str, params: Params, status: int, description: str) -> None:
        if method != "getUpdates":
            now = self._world.time.now()
            self.calls.append(Call(method, params.chat_id, params.values, status, description, now))
            if self._log_size is not None and len(self.calls) > self._log_size:
                del self.calls[0]
        self._world.changes.announce()


async def _read(request: web.Request) -> Params:
    try:
        return await read_params(request)
    except web.HTTPRequestEntityTooLarge:
        raise ApiError(413) from None
    except ConnectionError:
        raise BadRequest("request body is incomplete") from None


def _edited_message(method: str, params: Params) -> str | None:
    if not method.startswith("editMessage"):
        return None
    return params.text("inline_message_id") or f"{params.chat_id}/{params.get('message_id', int)}"
