"""Answers to button presses and inline queries."""

import re

from emulator.keyboards import read_keyboard
from emulator.messages import Content
from emulator.params import Params
from emulator.texts import read_caption, read_text
from emulator.wire import BadRequest, utf16_length
from emulator.world import World

MAX_TOAST = 200
MAX_RESULTS = 50
MAX_RESULT_ID_BYTES = 64


def answer_callback_query(world: World, params: Params) -> bool:
    press = world.presses.find(params.text("callback_query_id"), world.time.now())
    text, url = params.text("text"), params.text("url")
    if utf16_length(text) > MAX_TOAST:
        raise BadRequest("MESSAGE_TOO_LONG")
    # Outside games, the only link that an answer may open is a deep link to the bot itself.
    deep_link = rf"(https?://)?t\.me/{world.bot.username}\?start=[\w-]{{1,64}}"
    if url and not re.fullmatch(deep_link, url, re.ASCII | re.IGNORECASE):
        raise BadRequest("URL_INVALID")
    # A client that is given a text shows it, and never opens the link.
    press.text, press.url = text, url if url and not text else None
    press.alert = params.flag("show_alert")
    press.answered = True
    return True


def answer_inline_query(world: World, params: Params) -> bool:
    query = world.inline_queries.find(params.text("inline_query_id"), world.time.now())
    results = params.items("results")
    if len(results) > MAX_RESULTS:
        raise BadRequest("RESULTS_TOO_MUCH")
    ids = [result.text("id") for result in results]
    if not all(1 <= len(result_id.encode()) <= MAX_RESULT_ID_BYTES for result_id in ids):
        raise BadRequest("RESULT_ID_INVALID")
    if len(set(ids)) < len(ids):
        raise BadRequest("RESULT_ID_DUPLICATE")
    start = params.nested("button").get("start_parameter", str)
    if start is not None and not re.fullmatch(r"[A-Za-z0-9_-]{1,64}", start):
        raise BadRequest("START_PARAM_INVALID")
    query.contents = [_content(world, result) for result in results]
    query.results = [result.values for result in results]
    query.answer = params.values
    query.answered = True
    return True


def _content(world: World, result: Params) -> Content:
    kind, keyboard = result.text("type"), read_keyboard(result)
    if kind not in {"article", "photo", "document"}:
        raise BadRequest(f'can\'t parse inline query result: type "{kind}" is unsupported')
    if kind == "article" and not result.text("title"):
        raise BadRequest("ARTICLE_TITLE_EMPTY")
    if kind == "article" or "input_message_content" in result.values:
        message = result.item(result.require("input_message_content", dict))
        return Content(read_text(message, world.accounts, "message_text"), None, keyboard)
    source = f"{kind}_url" if result.text(f"{kind}_url") else f"{kind}_file_id"
    file = world.files.read(result, source, kind, can_upload=False)
    return Content(read_caption(result, world.accounts), file, keyboard)
