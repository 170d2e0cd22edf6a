"""A trial of an engine, to show that it runs here."""

from engine.judges import judge_of
from rules import Variant


def judge_start(variant: Variant) -> None:
    judge_of(variant).evaluator.glance([variant.rules.start])
