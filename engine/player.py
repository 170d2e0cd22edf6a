"""The computer as an opponent. It is shown a situation, and never the dice to come."""

from random import Random

from engine.judges import judge_of, quick_judge_of
from engine.verdicts import CubeVerdict, Level
from rules import Call, Situation, Step, Variant, WinKind

BLUR = {
    Variant.SHORT: {Level.BEGINNER: 0.30, Level.AMATEUR: 0.12, Level.EXPERT: 0.05},
    Variant.SPRINT: {Level.BEGINNER: 0.45, Level.AMATEUR: 0.20, Level.EXPERT: 0.09},
    Variant.LONG: {Level.BEGINNER: 0.14, Level.AMATEUR: 0.055, Level.EXPERT: 0.02},
}
"""How far a weaker level misjudges each option's equity. So it confuses plays that are close,
and a blunder is the rarer the worse it is."""


def choose(
    situation: Situation, level: Level, resignation: WinKind | None = None, seed: int | None = None
) -> tuple[Step, ...] | Call:
    """The answer to whatever is being asked: a resignation, a double, a roll, or the cube."""
    blur, deep = BLUR[situation.variant].get(level, 0), level is Level.MASTER
    judge, random = (judge_of if deep else quick_judge_of)(situation.variant), Random(seed)
    if resignation:
        return Call.ACCEPT if judge.accepts(situation, resignation) else Call.REFUSE
    if situation.roll:
        ranked = judge.rank(situation, deep=deep)
        return max(ranked, key=lambda each: each.equity + random.gauss(0, blur)).play.steps
    verdict = judge.weigh_cube(situation, deep=False)
    if situation.doubled or verdict.worth_a_thought:
        verdict = judge.weigh_cube(situation, deep=level >= Level.EXPERT)
        verdict = CubeVerdict(verdict.no_double, verdict.take + random.gauss(0, blur), verdict.win)
    return verdict.answer if situation.doubled else verdict.action
