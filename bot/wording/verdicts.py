"""A reviewed turn in words: its plays with their chances, and its cube decision."""

import asyncio

from bot.coach.grades import LIMITS
from bot.coach.reviews import ListedPlay
from bot.locales import Translator
from bot.text import lines
from bot.users.names import level_name
from bot.wording.advice import best_text, chances_texts, difference_text, win_text
from bot.wording.history import mark_text
from bot.wording.markup import Markup
from bot.wording.terms import choice_text, play_text
from engine.verdicts import ERROR, CubeVerdict, Level
from rules import Call, Play, Situation, Variant
from rules.differences import differences


async def why_better(tr: Translator, situation: Situation, best: Play, other: Play) -> str:
    """The sentence on how the best play differs. Counting shots takes a while, hence the thread."""
    found = await asyncio.to_thread(
        differences, situation.variant, situation.position, best.result, other.result
    )
    return difference_text(tr, found, other.steps)


def plays_text(
    tr: Translator, markup: Markup, plays: list[Play], listed: list[ListedPlay], made: int
) -> str:
    rows = []
    for n, chances in enumerate(chances_texts(tr, listed)):
        play = play_text(tr, plays[n].steps)
        play = tr("{b}{play}{/b} (played)", play=play, **markup.tags) if n == made else play
        rows.append(f"{n + 1}. {play} · {chances}")
    return lines(*rows)


def cube_text(tr: Translator, markup: Markup, cube: CubeVerdict, made: Call) -> str:
    answering = made in (Call.TAKE, Call.PASS)
    best, chance = (cube.answer, 1 - cube.win) if answering else (cube.action, cube.win)
    return lines(
        tr("Cube: {choice}", choice=choice_text(tr, made)) + f" · {judged(tr, cube.cost(made))}",
        f"{best_text(tr, markup, choice_text(tr, best))} · {win_text(tr, chance)}",
        "" if answering else tr("If doubled: {choice}.", choice=choice_text(tr, cube.answer)),
    )


def judged(tr: Translator, cost: float) -> str:
    if (cost := round(cost, 4)) < ERROR:
        return tr("👍 Nearly as good") if cost else tr("✅ The best choice")
    lost = tr("it cost {cost} of the stake", cost=f"{cost:.0%}")
    return f"{mark_text(tr, cost)}: {lost}"


def scale_text(tr: Translator, variant: Variant) -> str:
    grades = [f"{level_name(tr, level)} ≤ {most}" for level, most in LIMITS[variant].items()]
    lowest = f"{level_name(tr, Level.BEGINNER)} > {max(LIMITS[variant].values())}"
    return " · ".join([*grades, lowest])
