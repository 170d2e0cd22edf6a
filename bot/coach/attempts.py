"""A play that someone has tried in a puzzle or a review, beside the best one."""

from dataclasses import dataclass

from bot.coach.reviews import ListedPlay, plays_of
from engine.verdicts import ERROR, Ranked
from rules import Play, Situation


@dataclass(frozen=True)
class Attempt:
    situation: Situation
    play: Play
    best: Play
    cost: float | None
    """None for an error that a review has not listed."""
    chances: list[Ranked] | list[ListedPlay]
    """The best play's, and then the tried one's if they are known."""

    @classmethod
    def against_ranked(cls, situation: Situation, ranked: list[Ranked], play: Play) -> "Attempt":
        best, own = ranked[0], next(each for each in ranked if each.play.result == play.result)
        return cls(situation, play, best.play, best.equity - own.equity, [best, own])

    @classmethod
    def against_listed(
        cls, situation: Situation, listed: list[ListedPlay], play: Play
    ) -> "Attempt":
        plays = plays_of(situation, listed)
        own = [row for row, each in zip(listed, plays, strict=True) if each.result == play.result]
        return cls(situation, play, plays[0], own[0].cost if own else None, [listed[0], *own])

    @property
    def is_best(self) -> bool:
        """True too for a play that ties with the best."""
        return self.cost == 0

    @property
    def solved(self) -> bool:
        return self.cost is not None and self.cost < ERROR
