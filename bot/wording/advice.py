"""The engine's verdicts in a player's words: for hints, puzzles and reviews alike."""

import asyncio
from collections.abc import Sequence
from dataclasses import replace
from decimal import Decimal

from bot.locales import Translator
from bot.text import lines
from bot.wording.figures import Judged, figures_of
from bot.wording.markup import Markup
from bot.wording.terms import choice_text, play_text
from engine.verdicts import Advice, CubeVerdict
from rules import Call, Cube, Play, Seat, Situation, Step, WinKind
from rules.differences import Difference, Gain, differences

_SLIGHT = 0.005
"""A difference of equity that rounding, or the engine's own error, can hide or turn round."""
_PLAIN_CHANCES = {
    Call.ROLL: (0, 0.8),
    Call.DOUBLE: (0.5, 1),
    Call.TAKE: (0.18, 1),
    Call.PASS: (0, 0.28),
}
"""The chances of winning at which each call needs no explaining."""


def advice_text(tr: Translator, markup: Markup, situation: Situation, advice: Advice) -> str:
    """The best choice and the next few, with their chances."""
    if cube := advice.cube:
        return "💡 " + best_call_text(tr, markup, situation, cube, answering=situation.doubled)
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


def chances_texts(tr: Translator, situation: Situation, plays: Sequence[Judged]) -> list[str]:
    """Each play's chances, in as much detail as it takes to show why it stands where it does."""
    texts = []
    for each in figures_of(situation, plays):
        parts = [tr("wins {chance}", chance=_percent(tr, each.win))]
        if each.mars is not None:
            parts.append(tr("mars {chance}", chance=_percent(tr, each.mars)))
        if each.risk is not None:
            parts.append(tr("mars risk {chance}", chance=_percent(tr, each.risk)))
        if each.hidden_gap is not None and (catch := _catch_text(tr, situation, each.hidden_gap)):
            parts.append(catch)
        texts.append(", ".join(parts))
    return texts


def best_call_text(
    tr: Translator, markup: Markup, situation: Situation, cube: CubeVerdict, *, answering: bool
) -> str:
    """The best call of whoever may double, or of whoever is `answering`, with their chance."""
    call, win = (cube.answer, 1 - cube.win) if answering else (cube.action, cube.win)
    chance = tr("wins {chance}", chance=f"{win:.0%}")
    return lines(
        f"{best_text(tr, markup, choice_text(tr, call))} · {chance}",
        _cube_reason(tr, situation, cube, call, win),
    )


def _cube_reason(
    tr: Translator, situation: Situation, cube: CubeVerdict, call: Call, win: float
) -> str:
    """Why the best call is right, where its chance of winning would suggest another. Or nothing."""
    if call is Call.ROLL and cube.answer is Call.PASS:
        for_a_mars = situation.at_stake(WinKind.MARS, situation.turn)
        if for_a_mars and cube.cost(Call.DOUBLE) >= _SLIGHT:
            return tr("Too good to double: play on for a mars.")
        return tr("To double is about as good.")
    least, most = _PLAIN_CHANCES[call]
    if least <= round(win, 2) <= most:
        return ""
    taken = replace(situation, cube=Cube(2 * situation.stake, situation.turn.other))
    marses = any(taken.at_stake(WinKind.MARS, seat) for seat in Seat)
    if situation.length and marses:
        return tr("The score and the chances of a mars count here too.")
    if situation.length:
        return tr("The score counts here too.")
    return tr("The chances of a mars count here too.") if marses else ""


async def gains_over(tr: Translator, situation: Situation, best: Play, other: Play) -> str:
    """What the best play does and `other` does not, as the end of a sentence. Or nothing.

    Counting shots takes a while, hence the thread.
    """
    found = await asyncio.to_thread(differences, situation, best.result, other.result)
    return _gains_text(tr, found)


def difference_text(tr: Translator, found: Sequence[Difference], other: Sequence[Step]) -> str:
    """One sentence on how the best play differs from `other`. Empty if nothing clear does."""
    gains, play = _gains_text(tr, found), play_text(tr, other)
    return gains and tr("Unlike {play}, the best play {gains}.", play=play, gains=gains)


def _gains_text(tr: Translator, found: Sequence[Difference]) -> str:
    # A stored hint may hold a claim with no count behind it, which was never checked.
    gains = [_gain_text(tr, each) for each in found if each.number or each.instead_of]
    return tr("{one} and {other}", one=gains[0], other=gains[1]) if gains[1:] else "".join(gains)


def _percent(tr: Translator, figure: Decimal) -> str:
    whole, _, tenths = str(figure).partition(".")
    return tr("{whole}.{tenths}%", whole=whole, tenths=tenths) if tenths else f"{whole}%"


def _catch_text(tr: Translator, situation: Situation, gap: float) -> str:
    """What the figures leave out, for a play that they flatter."""
    if gap < _SLIGHT:
        return tr("the difference is slight")
    koks = any(situation.at_stake(WinKind.KOKS, seat) for seat in Seat)
    if situation.cube_is_live and koks:
        return tr("but worse once the cube and a koks are counted")
    if situation.cube_is_live:
        return tr("but worse once the cube is counted")
    if koks:
        return tr("but worse once a koks is counted")
    return tr("but worse at this score") if situation.length else ""


def _gain_text(tr: Translator, difference: Difference) -> str:
    n, other = difference.number, difference.instead_of
    match difference.gain:
        case Gain.SAVES_MARS:
            return tr("saves the mars")
        case Gain.KEEPS_BLOCK:
            return tr("keeps a block of {n} points", n=n)
        case Gain.BUILDS_BLOCK:
            return tr("builds a block of {n} points", n=n)
        case Gain.MAKES_POINT:
            return tr("makes point {n}", n=n)
        case Gain.KEEPS_POINT:
            return tr("keeps point {n}", n=n)
        case Gain.FEWER_SHOTS if not n:
            return tr("leaves no shot")
        case Gain.FEWER_SHOTS:
            return tr.plural(
                "leaves {n} shot in 36 rather than {other}",
                "leaves {n} shots in 36 rather than {other}",
                n,
                other=other,
            )
        case Gain.HITS:
            done = tr.plural("hits {n} checker", "hits {n} checkers", n) if n > 1 else tr("hits")
        case Gain.FREES_HEAD:
            done = tr.plural(
                "takes {n} checker from the head", "takes {n} checkers from the head", n
            )
        case Gain.BEARS_OFF:
            done = tr.plural("bears off {n} checker", "bears off {n} checkers", n)
        case Gain.BRINGS_HOME:
            done = tr.plural("brings {n} checker home", "brings {n} checkers home", n)
    return tr("{done} rather than {other}", done=done, other=other) if other else done
