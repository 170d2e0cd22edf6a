"""The people who use the bot. Anyone who writes to it is one; there is no registration."""

import unicodedata
from html import escape

from aiogram.types import User
from pydantic import BaseModel

from bot.locales import Language, Translator
from bot.records import Record
from bot.store import Transaction
from rendering import Theme

_LONGEST_NAME = 24
_RESERVED = "🏆→"
"""These mark a match's result and a move, and a name must not pass for either."""
_JOINER = "\N{ZERO WIDTH JOINER}"


class Preferences(BaseModel):
    stepwise: bool = False
    confirm: bool = False
    theme: Theme = Theme.WOOD
    home_left: bool = False


class Player(Record):
    kind = "player"

    id: int
    name: str = ""
    username: str | None = None
    client_language: Language = Language.RUSSIAN
    chosen_language: Language | None = None
    reachable: bool = False
    """Has started the bot and not blocked it, so the bot may write first."""
    preferences: Preferences = Preferences()
    handle: str | None = None
    """Names the player in finished matches, which outlive this record."""
    zone: str | None = None
    """An IANA time zone, once the player has chosen one."""

    @property
    def tr(self) -> Translator:
        return Translator(self.chosen_language or self.client_language)


async def recognise(tx: Transaction, user: User, *, reachable: bool | None = None) -> Player:
    """The sender's record, brought up to date."""
    player = await tx.load_or_new(Player, user.id)
    before = player.model_copy()
    player.name, player.username = display_name(user), user.username
    if user.language_code:
        player.client_language = Language.of_client(user.language_code)
    if reachable is not None:
        player.reachable = reachable
    if player != before:
        tx.save(player)
    return player


def display_name(user: User) -> str:
    name = legible(user.full_name)
    if len(name) > _LONGEST_NAME:
        name = legible(user.first_name) or name
    if len(name) > _LONGEST_NAME:
        name = name[: _LONGEST_NAME - 1].rstrip() + "…"
    return name or (user.username or f"#{user.id % 10_000:04}")[:_LONGEST_NAME]


def bold(name: str) -> str:
    return f"<b>{escape(name, quote=False)}</b>"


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
