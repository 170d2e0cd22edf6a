"""Whom a typed challenge names, and what it says of the match among other words."""

import re
from collections.abc import Iterator

from aiogram.types import Message

from bot.matches.lobby.invites import Invitee
from bot.matches.lobby.match_setup import UNRATED
from bot.users.names import display_name

_NUMBER_IN_TALK = re.compile(
    r"(?:(?P<led>^\s*|\b(?:до|to)\s*)|(?<!\S))(?P<number>[-+]?\d[^\s?!]{0,30}?)[,.?!]*+"
    r"(?:\s*(?P<points>очк|points?\b|pts?\b)|(?!\S)(?=\s*(?P<next>\w*)))",
    re.IGNORECASE,
)
_NOT_POINTS = re.compile(
    r"(?:утр|вечер|ноч|час|мин|сек|числ|челов|игрок|руб|янв|фев|март|апр|июн|июл|авг|сен|окт|ноя"
    r"|дек|hour|min|sec|tonight|people|player)\w*|дня|дней|мая|ч|[ap]m|o",
    re.IGNORECASE,
)
"""The words after which a number is a time, a date or a count of something else."""
_USERNAME = re.compile(r"@(\w{1,32})", re.ASCII)


def read_command(message: Message | None, typed: str) -> tuple[Invitee | None, str]:
    """Whom a command mentions or answers, and what it says of the length."""
    assert message
    aim, rest = _read_aim(message, typed)
    if message.chat.id < 0 and re.search(r"[^\W\d]", UNRATED.sub("", rest)):
        # In a group a challenge often comes with a few words for the others.
        return aim, " ".join([*_lengths_in_talk(rest), *UNRATED.findall(rest)])
    return aim, rest.replace("?", "").replace("!", "") if message.chat.id < 0 else rest


def _lengths_in_talk(text: str) -> Iterator[str]:
    """The numbers that come first, follow "to" or precede "points", and are not times.

    One with an alternative is left unreadable, so that the player is asked.
    """
    for found in _NUMBER_IN_TALK.finditer(UNRATED.sub("", text)):
        is_time = re.match(r"\d+[:.]\d\d", found["number"]) or _NOT_POINTS.fullmatch(
            found["next"] or ""
        )
        if found["points"] or (found["led"] is not None and not is_time):
            yield found["number"] + " or" * (found["next"] in ("или", "or"))


def _read_aim(message: Message, typed: str) -> tuple[Invitee | None, str]:
    for entity in message.entities or []:
        if entity.user:
            name = entity.extract_from(message.text or "")
            return Invitee(display_name(entity.user), entity.user.id), typed.replace(name, "", 1)
    if found := _USERNAME.search(typed):
        return Invitee(found[0], username=found[1].lower()), typed.replace(found[0], "", 1)
    answered = message.reply_to_message
    author = answered.from_user if answered and not answered.sender_chat else None
    if author and not author.is_bot and message.from_user and author.id != message.from_user.id:
        return Invitee(display_name(author), author.id), typed
    return None, typed
