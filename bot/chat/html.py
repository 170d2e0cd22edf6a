"""Telegram's HTML."""

import re
from html import escape, unescape

from bot.text import left_to_right
from bot.users.players import is_guest
from bot.wording.markup import Markup

_COMMAND_START = re.compile(r"(?<![\w/<>])/(?=[A-Za-z])")


def plain(text: str) -> str:
    """Someone's own words, safe to put into HTML."""
    return left_to_right(escape(text, quote=False))


def without_command_links(text: str) -> str:
    """A stranger's words, in which Telegram finds no command that a tap would send."""
    return plain(_COMMAND_START.sub("/\N{WORD JOINER}", text))


def visible_text(html: str) -> str:
    """A message as its reader sees it, without the markup."""
    return unescape(re.sub("<[^<>]+>", "", html))


def bold(name: str) -> str:
    return f"<b>{without_command_links(name)}</b>"


def mention(player_id: int, name: str) -> str:
    """A player's name as a link to them, which notifies them in a group. A guest has no link."""
    if is_guest(player_id):
        return bold(name)
    return f'<a href="tg://user?id={player_id}">{bold(name)}</a>'


class _Html(Markup):
    tags = {"b": "<b>", "/b": "</b>"}

    def text(self, words: str) -> str:
        return plain(words)

    def aside(self, marked: str) -> str:
        return f"<i>{marked}</i>"

    def name(self, name: str) -> str:
        return bold(name)


HTML = _Html()
