"""People's names, made safe to show."""

import unicodedata

from aiogram.types import User

from bot.text import plain, shortened

_LONGEST_NAME = 24
_RESERVED = "🏆→"
"""The signs that mark a result and a move. They are taken out of names."""
_BLANKS = dict.fromkeys((0x115F, 0x1160, 0x2800, 0x3164, 0xFFA0, 0xFFFC, 0x1D159), " ")
"""Fillers and the like, which count as letters or signs but draw nothing."""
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
    """The text without blanks, control and direction marks. Empty if nothing of it would show."""
    words = unicodedata.normalize("NFC", text).translate(_BLANKS).split()
    kept = "".join(
        character
        for character in " ".join(words)
        if character == _JOINER
        or (character not in _RESERVED and unicodedata.category(character) not in ("Cc", "Cf"))
    )
    shows = any(
        unicodedata.category(character)[0] not in "MZ" for character in kept.replace(_JOINER, "")
    )
    return kept.strip(" " + _JOINER) if shows else ""
