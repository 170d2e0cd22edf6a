"""People's names, made safe to show."""

import unicodedata

from aiogram.types import User

from bot.telegram.screens import plain, shortened

_LONGEST_NAME = 24
_RESERVED = "🏆→"
"""These mark a match's result and a move, and a name must not pass for either."""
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
    """In a group this notifies the player."""
    return f'<a href="tg://user?id={player_id}">{bold(name)}</a>'


def legible(text: str) -> str:
    """Without control and direction marks, which would reorder the text around the name."""
    kept = (
        character
        for character in unicodedata.normalize("NFC", " ".join(text.split()))
        if character == _JOINER
        or (character not in _RESERVED and unicodedata.category(character) not in ("Cc", "Cf"))
    )
    return "".join(kept).strip(" " + _JOINER)
