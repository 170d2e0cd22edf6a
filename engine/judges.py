"""Each game's engine, loaded when it is first needed."""

from functools import cache

from engine.judge import DeepJudge, Judge
from engine.long.bearoff import Bearoff
from engine.long.evaluator import LongEvaluator
from engine.long.master import MasterEvaluator, OneRollFurther
from engine.network import WEIGHTS, Network
from engine.short import ShortJudge
from engine.sprint_cube import SprintCubeJudge, read_match_table
from rules import Variant

_LONG_CUBE_LIFE = 0.7


@cache
def judge_of(variant: Variant) -> Judge:
    """The master's engine, which also gives hints and reviews."""
    if variant is Variant.SHORT:
        return ShortJudge()
    if variant is Variant.SPRINT:
        solved = read_match_table(WEIGHTS / "sprint-match.json")
        return SprintCubeJudge(_network("sprint"), _network("sprint-cube"), solved)
    parts = _network("long-master"), Bearoff.load(WEIGHTS / "bearoff.npz"), _quick_evaluator()
    judge = Judge(variant, MasterEvaluator(*parts), _LONG_CUBE_LIFE, most=8, within=0.08)
    return DeepJudge(judge, OneRollFurther(*parts), too_close=0.02)


@cache
def quick_judge_of(variant: Variant) -> Judge:
    """The engine of the levels below the master. In long nardy it is the small network."""
    if variant is not Variant.LONG:
        return judge_of(variant)
    return Judge(variant, _quick_evaluator(), _LONG_CUBE_LIFE, most=4, within=0.03)


def _quick_evaluator() -> LongEvaluator:
    return LongEvaluator(_network("long"))


def _network(name: str) -> Network:
    return Network.load(WEIGHTS / f"{name}.npz")
