"""People's names, made safe to show."""

import unicodedata

from aiogram.types import User

from bot.text import plain, shortened

_LONGEST_NAME = 24
_RESERVED = "🏆→"
"""The signs that mark a result and a move. They are taken out of names."""
_JOINER = "\N{ZERO WIDTH JOINER}"


def display_name(user: User) -> str:
    name = legible(user.full_name)
    if len(name) > _LONGEST_NAME:
        name = legible(user.first_name) or name
    return (
        shortened(name, _LONGEST_NAME)
        or (user.username or f"#{user.id % 10_000:04}")[:_LONGEST_NAME]
    )


def bold(name: str) -> str:
    return f"<b>{plain(name)}</b>"


def mention(player_id: int, name: str) -> str:
    """A player's name as a link to them, which notifies them in a group."""
    return f'<a href="tg://user?id={player_id}">{bold(name)}</a>'


def legible(text: str) -> str:
    """The text without control and direction marks, which would reorder what is around it."""
    kept = (
        character
        for character in unicodedata.normalize("NFC", " ".join(text.split()))
        if character == _JOINER
        or (character not in _RESERVED and unicodedata.category(character) not in ("Cc", "Cf"))
    )
    return "".join(kept).strip(" " + _JOINER)
