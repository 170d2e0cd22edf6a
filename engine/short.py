"""Short nardy, by the bgsage engine."""

from collections.abc import Sequence
from functools import cache
from typing import Any

import numpy as np

from engine.chances import Floats, certain
from engine.judge import Judge, best_replies, cube_verdict
from engine.stakes import Values
from engine.verdicts import CubeVerdict
from rules import Position, Situation, Variant, WinKind
from rules.position import BAR

_RULES = Variant.SHORT.rules


@cache
def _analyser(plies: int, *, cubeful: bool = False) -> Any:
    # Imported late: where it cannot load, the other games still work.
    from bgsage import BgBotAnalyzer

    return BgBotAnalyzer(eval_level=f"{plies}ply", cubeful=cubeful, parallel_threads=1)


def _board(position: Position) -> list[int]:
    """A position in bgsage's form. It checks nothing, so the rules must have checked it."""
    board = [0] * (BAR + 1)
    for point in position.mine:
        board[point] += 1
    for point in position.theirs:
        board[BAR - point] += 1 if point == BAR else -1
    return board


def _chances(position: Position, plies: int) -> Floats:
    if not position.mine:
        return certain(_RULES.win_kind(position))
    odds = _analyser(plies).post_move_analytics(_board(position), jacoby=False).probs
    win, mars, koks, lost_mars, lost_koks = odds.to_list()
    # Its networks can leave a little chance on what the rules have ruled out.
    can_win, can_lose = _RULES.worst_loss(position.flipped()), _RULES.worst_loss(position)
    mars, koks = mars * (can_win >= WinKind.MARS), koks * (can_win is WinKind.KOKS)
    lost_mars, lost_koks = (
        lost_mars * (can_lose >= WinKind.MARS),
        lost_koks * (can_lose is WinKind.KOKS),
    )
    wins = koks, mars - koks, win - mars
    return np.array(
        [*wins, 1 - win - lost_mars, lost_mars - lost_koks, lost_koks], dtype=np.float32
    )


class _ShortEvaluator:
    def glance(self, positions: Sequence[Position]) -> Floats:
        return np.array([_chances(position, 1) for position in positions])

    def replies(self, positions: Sequence[Position], worth: Floats) -> Floats:
        return np.array([best_replies(self, Variant.SHORT, each, worth)[1] for each in positions])


class ShortJudge(Judge):
    """Looks deeper with bgsage's own search, and takes its word on the cube."""

    def __init__(self) -> None:
        super().__init__(Variant.SHORT, _ShortEvaluator(), cube_life=0.68, most=4, within=0.06)

    def weigh_cube(self, situation: Situation, *, deep: bool = True) -> CubeVerdict:
        assert situation.cube
        mine, theirs = self.stakes(situation).needs or (0, 0)
        verdict = _analyser(3 if deep else 1, cubeful=True).cube_action(
            _board(situation.position),
            situation.stake,
            "player" if situation.cube.owner else "centered",
            away1=mine,
            away2=theirs,
            jacoby=situation.under_jacoby,
            beaver=False,
        )
        return cube_verdict(situation, verdict.equity_nd, verdict.equity_dt, verdict.probs.win)

    def look_into(self, situation: Situation, results: list[Position]) -> tuple[Floats, Values]:
        chances = np.array([_chances(result, 3 if len(results) > 1 else 2) for result in results])
        return chances, self._equities(situation, chances)
