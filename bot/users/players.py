"""The people who use the bot or the site. There is no registration."""

from typing import Self

from pydantic import BaseModel

from bot.locales import Language, Translator
from bot.storage import Record, Transaction
from bot.storage.records import copied
from bot.users.names import TelegramUser, display_name
from rendering import Theme

FIRST_GUEST = 2**52
"""Telegram's ids are all lower."""


def is_guest(player_id: int) -> bool:
    """Whether that person has no Telegram account, and so no chat."""
    return player_id >= FIRST_GUEST


class Preferences(BaseModel, frozen=True):
    stepwise: bool = False
    confirm: bool = False
    theme: Theme = Theme.WOOD
    home_left: bool = False
    phrases: bool = True
    """Whether opponents' set phrases are shown."""
    own_numbers: bool = False
    """Whether the opponent's moves are written in the opponent's numbering."""
    cube_match: bool = False
    """Whether the menu's games are matches with the cube."""


class Player(Record):
    kind = "player"

    id: int
    name: str = ""
    username: str | None = None
    client_language: Language = Language.RUSSIAN
    chosen_language: Language | None = None
    reachable: bool = False
    """True if the player has started the bot and not blocked it, so that it may write first."""
    preferences: Preferences = Preferences()
    handle: str | None = None
    """Names the player in finished matches, which outlive this record."""
    zone: str | None = None
    """An IANA time zone, once the player has chosen one."""
    organiser: bool = False
    """Made an organiser by a link. Those of NARDY_ADMINS are not marked."""
    in_club: bool = False
    """True once the player has signed up to one of the club's events, or entered a tournament."""
    reminders_off: bool = False
    """The player has switched the club's reminders off, so signing up does not switch them on."""
    tips_read: tuple[str, ...] = ()
    """A name for each time that the player has answered a board with a tip for beginners."""
    on_site: bool = False
    """True while some browser is signed in as the player, so that the site keeps their notices."""
    network: str = ""
    """A keyed hash of the address from which a guest last acted. See `guest_limits`."""

    def shallow_copy(self) -> Self:
        return copied(self)

    @property
    def guest(self) -> bool:
        return is_guest(self.id)

    @property
    def can_be_told(self) -> bool:
        return self.reachable or self.on_site

    @property
    def tr(self) -> Translator:
        return Translator(self.chosen_language or self.client_language)


async def recognise(tx: Transaction, user: TelegramUser, reachable: bool | None = None) -> Player:
    """The person's record, brought up to date."""
    player = await tx.load_or_new(Player, user.id)
    known: dict[str, object] = {"name": display_name(user), "username": user.username}
    if user.language_code:
        known["client_language"] = Language.of_client(user.language_code)
    if reachable is not None:
        known["reachable"] = reachable
    if not known.items() <= vars(player).items():
        vars(player).update(known)
        tx.save(player)
    return player


def unreachable_text(tr: Translator, name: str) -> str:
    return tr("{name} has stopped the bot and cannot be reached.", name=name)
