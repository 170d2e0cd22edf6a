"""A reviewed turn in words: its plays with their chances, and its cube decision."""

from bot.coach.reviews import ListedPlay
from bot.locales import Translator
from bot.text import lines
from bot.wording.advice import best_text, chances_texts, win_text
from bot.wording.history import mark_text
from bot.wording.markup import Markup
from bot.wording.terms import choice_text, play_text
from engine.verdicts import ERROR, CubeVerdict
from rules import Call, Play, Situation


def plays_text(
    tr: Translator,
    markup: Markup,
    situation: Situation,
    plays: list[Play],
    listed: list[ListedPlay],
    made: int,
) -> str:
    rows = []
    for n, chances in enumerate(chances_texts(tr, situation, listed)):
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
