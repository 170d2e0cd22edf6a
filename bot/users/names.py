"""People's names, made safe to show."""

import unicodedata
from typing import Protocol

from bot.locales import Translator
from bot.text import shortened
from engine.verdicts import Level
from rules import Seat

LONGEST_NAME = 24
_RESERVED = "🏆→"
"""The signs that mark a result and a move. They are taken out of names."""
_BLANKS = dict.fromkeys((0x115F, 0x1160, 0x2800, 0x3164, 0xFFA0, 0xFFFC, 0x1D159), " ")
"""Fillers and the like, which count as letters or signs but draw nothing."""
_JOINER = "\N{ZERO WIDTH JOINER}"


class TelegramUser(Protocol):
    """A person as an update or a page's launch data describes them."""

    @property
    def id(self) -> int: ...
    @property
    def first_name(self) -> str: ...
    @property
    def last_name(self) -> str | None: ...
    @property
    def username(self) -> str | None: ...
    @property
    def language_code(self) -> str | None: ...


def display_name(user: TelegramUser) -> str:
    if len(name := legible(f"{user.first_name} {user.last_name or ''}")) > LONGEST_NAME:
        name = legible(user.first_name) or name
    fallback = user.username or f"#{user.id % 10_000:04}"
    return shortened(name, LONGEST_NAME) or fallback[:LONGEST_NAME]


def legible(text: str) -> str:
    """The text without blanks, control and direction marks. Empty if nothing of it would show."""
    words = unicodedata.normalize("NFC", text).translate(_BLANKS).split()
    kept = "".join(
        sign
        for sign in " ".join(words)
        if sign == _JOINER
        or (sign not in _RESERVED and unicodedata.category(sign) not in ("Cc", "Cf"))
    )
    shows = any(unicodedata.category(sign)[0] not in "MZ" for sign in kept.replace(_JOINER, ""))
    return kept.strip(" " + _JOINER) if shows else ""


def level_name(tr: Translator, level: Level) -> str:
    return {
        Level.BEGINNER: tr("Beginner"),
        Level.AMATEUR: tr("Amateur"),
        Level.EXPERT: tr("Expert"),
        Level.MASTER: tr("Master"),
    }[level]


def computer_name(tr: Translator, level: Level) -> str:
    return tr("Bot · {level}", level=level_name(tr, level))


def colour_name(tr: Translator, seat: Seat) -> str:
    return tr("White") if seat is Seat.WHITE else tr("Black")
