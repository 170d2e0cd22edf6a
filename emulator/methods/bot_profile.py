"""The bot's identity, command menus and descriptions."""

import re

from emulator.keyboards import check_web_app
from emulator.params import Params
from emulator.profile import Audience
from emulator.wire import BadRequest, Json, utf16_length
from emulator.world import World

MAX_COMMANDS = 100
MAX_COMMAND_DESCRIPTION = 256
MAX_DESCRIPTION = 512
MAX_SHORT_DESCRIPTION = 120

_WIDE_SCOPES = {"default", "all_private_chats", "all_group_chats", "all_chat_administrators"}
_CHAT_SCOPES = {"chat", "chat_administrators", "chat_member"}


def get_me(world: World, params: Params) -> Json:
    return world.bot.to_json() | {
        "can_join_groups": True,
        "can_read_all_group_messages": not world.profile.privacy_mode,
        "supports_inline_queries": True,
    }


def set_my_commands(world: World, params: Params) -> bool:
    commands = params.items("commands")
    if len(commands) > MAX_COMMANDS:
        raise BadRequest("BOT_COMMANDS_TOO_MUCH")
    for command in commands:
        if not re.fullmatch(r"[a-z0-9_]{1,32}", command.text("command")):
            raise BadRequest("BOT_COMMAND_INVALID")
        if not 1 <= utf16_length(command.text("description").strip()) <= MAX_COMMAND_DESCRIPTION:
            raise BadRequest("BOT_COMMAND_DESCRIPTION_INVALID")
    world.profile.commands[_audience(world, params)] = [command.values for command in commands]
    return True


def set_chat_menu_button(world: World, params: Params) -> bool:
    button = params.nested("menu_button")
    if is_page := button.text("type") == "web_app":
        check_web_app(button.nested("web_app").text("url"))
    world.profile.menu_button = button.values if is_page else None
    return True


def get_my_commands(world: World, params: Params) -> list[Json]:
    return world.profile.commands.get(_audience(world, params), [])


def delete_my_commands(world: World, params: Params) -> bool:
    world.profile.commands.pop(_audience(world, params), None)
    return True


def set_my_description(world: World, params: Params) -> bool:
    description = params.text("description")
    if utf16_length(description) > MAX_DESCRIPTION:
        raise BadRequest("BOT_DESC_INVALID")
    world.profile.descriptions[_language(params)] = description
    return True


def get_my_description(world: World, params: Params) -> Json:
    return {"description": world.profile.descriptions.get(_language(params), "")}


def set_my_short_description(world: World, params: Params) -> bool:
    description = params.text("short_description")
    if utf16_length(description) > MAX_SHORT_DESCRIPTION:
        raise BadRequest("BOT_SHARETEXT_INVALID")
    world.profile.short_descriptions[_language(params)] = description
    return True


def get_my_short_description(world: World, params: Params) -> Json:
    return {"short_description": world.profile.short_descriptions.get(_language(params), "")}


def _language(params: Params) -> str:
    language = params.text("language_code")
    if not re.fullmatch(r"([a-z]{2})?", language):
        raise BadRequest("invalid language code specified")
    return language


def _audience(world: World, params: Params) -> Audience:
    scope = params.nested("scope")
    kind = scope.text("type") or "default"
    if kind in _WIDE_SCOPES:
        return Audience(_language(params), kind)
    if kind not in _CHAT_SCOPES:
        raise BadRequest("can't parse BotCommandScope: Unsupported type specified")
    chat = world.addressed_chat(scope)
    if chat.private and kind != "chat":
        raise BadRequest("can't use specified scope in private chats")
    if chat.type == "channel":
        raise BadRequest("can't change commands in channel chats")
    user_id = scope.require("user_id", int) if kind == "chat_member" else None
    return Audience(_language(params), kind, chat.id, user_id)
