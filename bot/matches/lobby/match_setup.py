"""The choices that make a match, and how they are typed after a command."""

import re
from dataclasses import dataclass, replace
from datetime import timedelta

from bot.users import Player
from rules import Tempo, Terms, Variant

LENGTHS = range(1, 26)

_TYPED_LENGTH = re.compile(r"(?:(?:до|to)\s*)?([0-9]{1,9})\s*+(?:очк\w*|points?|pts?)?\.?", re.I)
UNRATED = re.compile(r"unrated|без\s+рейтинга", re.I)


@dataclass(frozen=True)
class Setup:
    variant: Variant = Variant.LONG
    length: int = 3
    tempo: Tempo = Tempo.RELAXED
    """The chosen clock. It is remembered even while the chosen game has only one."""
    cube: bool = True
    rated: bool = True

    @property
    def played_tempo(self) -> Tempo:
        tempos = self.variant.rules.tempos
        return self.tempo if self.tempo in tempos else tempos[0]

    def terms(self, delay_seconds: int) -> Terms:
        control = self.played_tempo.control(self.length, timedelta(seconds=delay_seconds))
        return Terms(self.variant, self.length, control, self.cube)

    def with_typed(self, typed: str) -> "Setup":
        """This setup with a typed length. A length of 0 stands for text that is not a number."""
        if UNRATED.search(typed):
            return replace(self, rated=False).with_typed(UNRATED.sub("", typed))
        if not (typed := typed.strip(" ,\n\t\N{NO-BREAK SPACE}")):
            return self
        found = _TYPED_LENGTH.fullmatch(typed)
        return replace(self, length=int(found[1]) if found else 0)


def quick_setup(player: Player, variant: Variant) -> Setup:
    """What a menu starts: one plain game, unless the player has chosen matches with the cube."""
    return Setup(variant) if player.preferences.cube_match else Setup(variant, 1, cube=False)


def lobby_setup(variant: Variant) -> Setup:
    """What the lobby's buttons look for: one game, played at a sitting."""
    return Setup(variant, 1, Tempo.TOURNAMENT, cube=False)
