"""A position to find a play in, part of the way through."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from datetime import datetime, timedelta

from bot.chat.play.choices import Choice
from bot.chat.play.move_keys import MOST_ROWS, move_rows, undo_row, with_harmless_row
from bot.matches.step_codes import decode
from bot.storage import Record, Transaction
from bot.telegram.screens import Press, Row
from bot.users import Player
from bot.wording.scenes import scene_of
from rendering import LastPlay, Scene
from rules import IllegalPlay, LegalPlays, Play, Situation, Step


class WaitingExercise(Record):
    """The puzzle or lesson that a typed move would answer: the last shown, until it is answered."""

    kind = "exercise"

    id: int
    press: str
    """The data of one of its buttons."""
    since: datetime


def await_typed_play(tx: Transaction, player_id: int, press: Press | None) -> None:
    """Have a typed move answer the exercise with that button or, with None, no exercise."""
    if press:
        tx.save(WaitingExercise(id=player_id, press=press.pack(), since=tx.now), timedelta(days=1))
    else:
        tx.erase(WaitingExercise, player_id)


@dataclass(frozen=True)
class Exercise:
    player: Player
    situation: Situation
    legal: LegalPlays
    draft: tuple[Step, ...] = ()
    taps: str = ""
    """How the draft was entered."""

    @classmethod
    def at(cls, player: Player, situation: Situation, chosen: str) -> "Exercise | None":
        """The exercise after the steps in `chosen`, or None if no legal play begins so."""
        assert situation.roll
        legal = LegalPlays(situation.variant, situation.position, situation.roll)
        try:
            return cls(player, situation, legal, decode(legal, chosen), chosen)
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
            scene_of(player.tr, player.preferences, self.situation, self.situation.turn),
            position=self.legal.position_after(draft),
            used=tuple(step.die for step in draft),
            last=LastPlay(self.situation.turn, draft) if draft else None,
        )

    def rows(
        self,
        press: Callable[[str], Press],
        *,
        stepwise: bool,
        last_row: Row = (),
        pressed_row: int | None = None,
    ) -> list[Row]:
        """The moves, and a row with Undo and `last_row`, which keeps a second tap harmless."""
        tr, draft, taps = self.player.tr, self.draft, self.taps if self.draft else ""

        def choose(choice: Choice) -> Press:
            return press(choice.taps)

        room = MOST_ROWS - 2  # one more row may lead back to a match
        moves = move_rows(tr, self.legal, draft, choose, stepwise=stepwise, taps=taps, room=room)
        harmless = [*undo_row(tr, draft, taps, choose), *last_row]
        return with_harmless_row(moves, harmless, None if draft else pressed_row, pressed_row)
