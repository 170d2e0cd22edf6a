"""How a tournament is played, and the federation's usual formats."""

from datetime import timedelta

from pydantic import BaseModel, ConfigDict

from rules import Terms, TimeControl, Variant
from rules.tournaments import System

MOST_IN_ROUND_ROBIN = 32
MOST_IN_CUP = 32

_USUAL = {
    (False, Variant.LONG): (7, 14 * 60, 8),
    (False, Variant.SHORT): (9, 18 * 60, 8),
    (False, Variant.SPRINT): (5, 150, 8),
    (True, Variant.LONG): (3, 60, 10),
    (True, Variant.SHORT): (5, 120, 10),
    (True, Variant.SPRINT): (3, 90, 10),
}
"""Match length, bank and delay, by whether it is online and by game. Sprint's are our own."""
_SINGLE_GAME_BANK = {Variant.LONG: 120, Variant.SHORT: 120, Variant.SPRINT: 60}


class Format(BaseModel):
    model_config = ConfigDict(frozen=True)

    online: bool
    system: System
    limit: int = 3
    """The losses that put a player out, or the number of rounds, in the two Swiss systems."""
    game: Variant
    length: int
    cube: bool = True
    bank: int
    """Each player's seconds for the whole match."""
    delay: int
    ready_minutes: int = 3
    """How long an online match waits for Ready."""
    third_place: bool = False
    seeded: bool = False
    """Whether a knock-out is drawn by rating, and not at random."""
    minutes: int = 60
    """How long an arena lasts."""

    @classmethod
    def usual(cls, game: Variant, *, online: bool) -> "Format":
        length, bank, delay = _USUAL[online, game]
        system = System.KNOCKOUT if online else System.SWISS_LOSSES
        return cls(online=online, system=system, game=game, length=length, bank=bank, delay=delay)

    @classmethod
    def single_games(cls, game: Variant, system: System, minutes: int = 60) -> "Format":
        """That of an arena, and of a group's cup."""
        quick = {"system": system, "length": 1, "cube": False, "bank": _SINGLE_GAME_BANK[game]}
        waits = {"ready_minutes": 1 if system is System.ARENA else 2, "minutes": minutes}
        return cls.usual(game, online=True).model_copy(update=quick | waits)

    def with_game(self, game: Variant) -> "Format":
        """The same for another game, with that game's usual length and clock."""
        usual = Format.usual(game, online=self.online)
        usual = Format.single_games(game, self.system) if self.arena else usual
        kept = usual.model_dump(include={"game", "length", "bank", "delay"})
        return self if game is self.game else self.model_copy(update=kept)

    @property
    def duration(self) -> timedelta:
        return timedelta(minutes=self.minutes)

    @property
    def arena(self) -> bool:
        return self.system is System.ARENA

    @property
    def swiss(self) -> bool:
        return self.system.swiss

    @property
    def terms(self) -> Terms:
        control = TimeControl(timedelta(seconds=self.bank), timedelta(seconds=self.delay))
        return Terms(self.game, self.length, control, self.cube)
