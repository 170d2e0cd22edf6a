"""Sprint with the cube, solved exactly when both players need three points.

Checker play is solved along with the cube. The scores that a game can lead to are valued by the
match table.
"""

from typing import NamedTuple

import numpy as np

from engine.chances import Floats
from engine.stakes import Stakes
from engine.training.solving import STEPS, Solver, final_chances, iterate, turn_over

NEEDS = (3, 3)

_ONE_LANE = np.ones(1, dtype=np.float32)


class Solution(NamedTuple):
    """The chance of winning the match for the player on turn, by [opponent, mover]."""

    centred: Floats
    """After not doubling."""
    owning: Floats
    """After not redoubling to 4."""
    taken: Floats
    """After a double to 2 is taken."""
    retaken: Floats
    """After a redouble is taken, when the cube is dead."""


def solve_cube(cubeless: Floats, stakes: Stakes, tolerance: float = 1e-4) -> Solution:
    solver, final = Solver(), final_chances()

    def guess(cube: int) -> Floats:
        """Only a start: any other would converge to the same values."""
        after = (cubeless @ stakes.outcomes(cube).astype(np.float32))[..., None]
        after[:, 0, 0] = final @ stakes.outcomes(cube)
        return after

    def roll(after: Floats) -> Floats:
        return solver.before_roll(after, _ONE_LANE)

    def hand_over(value: Floats, after: Floats) -> float:
        return float(turn_over(1 - value, after, _ONE_LANE, STEPS.apart))

    dead = guess(4)
    iterate(lambda: hand_over(roll(dead), dead), tolerance, "cube at 4")
    retaken = roll(dead)

    with_cube, without = guess(2), guess(2)
    redoubled = np.minimum(retaken, np.float32(stakes.after(2)))

    def sweep_at_two() -> float:
        change = hand_over(np.maximum(roll(with_cube), redoubled), without)
        return max(change, hand_over(roll(without), with_cube))

    iterate(sweep_at_two, tolerance, "cube at 2")
    taken = roll(without)

    centred, doubled = guess(1), np.minimum(taken, np.float32(stakes.after(1)))
    iterate(lambda: hand_over(np.maximum(roll(centred), doubled), centred), tolerance, "cube at 1")
    return Solution(*(each[..., 0] for each in (roll(centred), roll(with_cube), taken, retaken)))
