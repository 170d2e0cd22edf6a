"""An error rate as a grade in words, on each game's own scale."""

from engine.verdicts import Level
from rules import Variant

FEWEST_DECISIONS = 8
"""With fewer, a match gets no grade."""

LIMITS = {
    Variant.SHORT: {Level.MASTER: 5, Level.EXPERT: 20, Level.AMATEUR: 60},
    Variant.SPRINT: {Level.MASTER: 8, Level.EXPERT: 30, Level.AMATEUR: 65},
    Variant.LONG: {Level.MASTER: 4, Level.EXPERT: 15, Level.AMATEUR: 35},
}
"""The highest error rate of each grade. The computer's level of that name falls within it."""


def grade_of(variant: Variant, error_rate: float) -> Level:
    within = (level for level, most in LIMITS[variant].items() if round(error_rate) <= most)
    return next(within, Level.BEGINNER)
