"""A position to find a play in, part of the way through."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from aiogram.filters.callback_data import CallbackData

from bot.chat.pictures import scene_of
from bot.play.choices import Choice, decode, encode
from bot.play.move_keys import move_rows, undo_row
from bot.telegram.screens import Row
from bot.users.players import Player
from rendering import LastPlay, Scene
from rules import IllegalPlay, LegalPlays, Play, Seat, Situation, Step


@dataclass(frozen=True)
class Exercise:
    player: Player
    situation: Situation
    legal: LegalPlays
    draft: tuple[Step, ...] = ()

    @classmethod
    def at(cls, player: Player, situation: Situation, chosen: str) -> "Exercise | None":
        """The exercise after the steps in `chosen`, or None if no legal play begins so."""
        assert situation.roll
        legal = LegalPlays(situation.variant, situation.position, situation.roll)
        try:
            return cls(player, situation, legal, decode(legal, chosen))
        except IllegalPlay:
            return None

    @property
    def play(self) -> Play | None:
        """The chosen play, or None until it is whole."""
        whole = self.draft and not self.legal.next_steps(self.draft)
        return self.legal.whole(self.draft) if whole else None

    def scene(self) -> Scene:
        player, draft = self.player, self.draft
        return replace(
            scene_of(player.tr, player.preferences, self.situation, Seat.WHITE),
            position=self.legal.position_after(draft),
            used=tuple(step.die for step in draft),
            last=LastPlay(Seat.WHITE, draft) if draft else None,
        )

    def rows(self, press: Callable[[str], CallbackData], *, stepwise: bool) -> list[Row]:
        def chosen(choice: Choice) -> CallbackData:
            return press(encode(choice.steps))

        keys = self.player.tr, self.legal, self.draft, chosen
        return [*move_rows(*keys, stepwise=stepwise), undo_row(*keys, stepwise=stepwise)]
