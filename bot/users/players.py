"""The people who use the bot. Anyone who writes to it is one; there is no registration."""

from aiogram.types import User
from pydantic import BaseModel

from bot.locales import Language, Translator
from bot.storage.records import Record
from bot.storage.store import Transaction
from bot.users.names import display_name
from rendering import Theme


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
