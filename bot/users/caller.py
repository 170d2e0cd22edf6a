"""Who asks for something, and when. Every core function that a screen calls takes one."""

from dataclasses import dataclass
from datetime import datetime

from bot.errors import Declined
from bot.locales import Translator
from bot.storage import Transaction
from bot.users.players import Player, Preferences


@dataclass
class Caller:
    tx: Transaction
    player: Player
    at: datetime
    """When the request reached us."""

    @property
    def tr(self) -> Translator:
        return self.player.tr

    @property
    def is_organiser(self) -> bool:
        return self.player.organiser or self.player.id in self.tx.settings.admins

    def require_organiser(self) -> None:
        if not self.is_organiser:
            raise self.tr.refusal(
                "Only the club's organisers can do that. One of them can send you a link to join."
            )

    @property
    def has_account(self) -> bool:
        """Whether this is a Telegram account, and no guest or stranger."""
        return self.player.id > 0 and not self.player.guest

    def require_account(self) -> None:
        if not self.has_account:
            raise self.tr.refusal(
                "Analysis needs a Telegram account. That keeps hints out of matches between people."
            )

    def stale_button(self) -> Declined:
        """The refusal of a request that only an outdated screen would make."""
        return self.tr.refusal("That button no longer works. /start opens the menu.")

    def set_preference(self, name: str, value: object) -> None:
        """Raises `ValueError` for a value that the preference cannot have."""
        chosen = self.player.preferences.model_dump() | {name: value}
        self.player.preferences = Preferences.model_validate(chosen)
        self.tx.save(self.player)

    @property
    def anonymous(self) -> bool:
        """Whether `player` stands for a group in whose name an admin wrote. It is not saved."""
        return self.player.id < 0
