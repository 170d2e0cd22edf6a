"""The engine's verdicts in a player's words: for hints, puzzles and reviews alike."""

import asyncio
from collections.abc import Sequence
from typing import Protocol

from bot.locales import Translator
from bot.text import lines
from bot.wording.markup import Markup
from bot.wording.terms import choice_text, play_text
from engine.verdicts import Advice
from rules import Play, Situation, Step
from rules.differences import Difference, Gain, differences

_RISK_WORTH_TELLING = 0.04


class Chances(Protocol):
    @property
    def win(self) -> float: ...
    @property
    def mars(self) -> float | None: ...
    @property
    def lost_mars(self) -> float | None: ...


def advice_text(tr: Translator, markup: Markup, situation: Situation, advice: Advice) -> str:
    """The best choice and the next few, with their chances."""
    if cube := advice.cube:
        best = choice_text(tr, cube.answer if situation.doubled else cube.action)
        chance = win_text(tr, 1 - cube.win if situation.doubled else cube.win)
        return f"💡 {best_text(tr, markup, best)} · {chance}"
    if not advice.plays:
        return ""
    plays = [play_text(tr, each.play.steps) for each in advice.plays]
    labels = [f"💡 {best_text(tr, markup, plays[0])}", *plays[1:]]
    return lines(
        *map(" · ".join, zip(labels, chances_texts(tr, situation, advice.plays), strict=True)),
        difference_text(tr, advice.differences, advice.plays[:2][-1].play.steps),
    )


def best_text(tr: Translator, markup: Markup, choice: str) -> str:
    return tr("Best: {b}{choice}{/b}", choice=choice, **markup.tags)


def win_text(tr: Translator, win: float) -> str:
    return tr("wins {chance}", chance=f"{win:.0%}")


def chances_texts(tr: Translator, situation: Situation, plays: Sequence[Chances]) -> list[str]:
    """Each play's chances. The risk of losing a mars is told only where the plays differ in it."""
    risks = [each.lost_mars or 0 for each in plays]
    risk_differs = max(risks) - min(risks) >= _RISK_WORTH_TELLING
    texts = []
    for each, risk in zip(plays, risks, strict=True):
        parts = [win_text(tr, each.win)]
        if each.mars is not None:
            parts.append(tr("mars {chance}", chance=f"{each.mars:.0%}"))
        if risk_differs:
            parts.append(tr("mars risk {chance}", chance=f"{risk:.0%}"))
        texts.append(", ".join(parts))
    return texts


async def why_better(tr: Translator, situation: Situation, best: Play, other: Play) -> str:
    """The sentence on how the best play differs. Counting shots takes a while, hence the thread."""
    found = await asyncio.to_thread(
        differences, situation.variant, situation.position, best.result, other.result
    )
    return difference_text(tr, found, other.steps)


def difference_text(tr: Translator, found: Sequence[Difference], other: Sequence[Step]) -> str:
    """One sentence on how the best play differs from `other`. Empty if nothing clear does."""
    if not found:
        return ""
    gains = [_gain_text(tr, each) for each in found]
    both = tr("{one} and {other}", one=gains[0], other=gains[-1]) if gains[1:] else gains[0]
    return tr("Unlike {play}, the best play {gains}.", play=play_text(tr, other), gains=both)


def _gain_text(tr: Translator, difference: Difference) -> str:
    n, other = difference.number, difference.instead_of
    hits = tr.plural("hits {n} checker", "hits {n} checkers", n) if n > 1 else tr("hits")
    shots = tr.plural(
        "leaves {n} shot in 36 rather than {other}",
        "leaves {n} shots in 36 rather than {other}",
        n,
        other=other,
    )
    return {
        Gain.SAVES_MARS: tr("saves the mars"),
        Gain.HITS: hits,
        Gain.KEEPS_BLOCK: tr("keeps a block of {n} points", n=n),
        Gain.BUILDS_BLOCK: tr("builds a block of {n} points", n=n),
        Gain.MAKES_POINT: tr("makes point {n}", n=n),
        Gain.KEEPS_POINT: tr("keeps point {n}", n=n),
        Gain.FEWER_SHOTS: shots if n else tr("leaves no shot"),
        Gain.FREES_HEAD: tr("frees the head"),
        Gain.BEARS_OFF: tr.plural("bears off {n} checker", "bears off {n} checkers", n),
        Gain.BRINGS_HOME: tr.plural("brings {n} checker home", "brings {n} checkers home", n),
    }[difference.gain]
