"""Each game's engine, loaded when it is first needed."""

from functools import cache

from engine.judge import Judge
from engine.long.evaluator import LongEvaluator
from engine.network import WEIGHTS, Network
from engine.short import ShortJudge
from engine.sprint import SprintJudge
from rules import Variant


@cache
def judge_of(variant: Variant) -> Judge:
    if variant is Variant.SHORT:
        return ShortJudge()
    network = Network.load(WEIGHTS / f"{variant}.npz")
    if variant is Variant.SPRINT:
        return SprintJudge(network)
    return Judge(variant, LongEvaluator(network), cube_life=0.7, most=4, within=0.03)
