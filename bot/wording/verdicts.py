"""A reviewed turn or an analysed position in words: its plays, and its cube decision."""

from bot.coach.reviewing import JudgedTurn
from bot.locales import Translator
from bot.text import lines, paragraphs
from bot.wording.advice import advice_text, best_call_text, chances_texts, gains_over
from bot.wording.history import mark_text
from bot.wording.markup import Markup
from bot.wording.terms import choice_text, play_text
from engine.verdicts import ERROR, Advice, CubeVerdict
from rules import Call, Played, Situation


def answer(tr: Translator, markup: Markup, situation: Situation, advice: Advice) -> str:
    """The answer to a position that someone has asked about."""
    nothing = tr("For the best plays, add the dice, such as 3-1.")
    if situation.roll:
        nothing = tr("There is no legal move with those dice.")
    if_doubled = ""
    if advice.cube and not situation.doubled:
        if_doubled = tr("If doubled: {choice}.", choice=choice_text(tr, advice.cube.answer))
    text = advice_text(tr, markup, situation, advice)
    return lines(text or nothing, if_doubled)


def plays_text(tr: Translator, markup: Markup, turn: JudgedTurn) -> str:
    rows = []
    for n, chances in enumerate(chances_texts(tr, turn.entry.before, turn.listed)):
        play = play_text(tr, turn.plays[n].steps)
        play = tr("{b}{play}{/b} (played)", play=play, **markup.tags) if n == turn.made else play
        rows.append(f"{n + 1}. {play} · {chances}")
    return lines(*rows)


async def reason_text(tr: Translator, turn: JudgedTurn) -> str:
    """How the best play differs from the one made. Empty if that was the best, or as good."""
    if not turn.made:
        return ""
    gains = await gains_over(tr, turn.entry.before, turn.plays[0], turn.plays[turn.made])
    return gains and tr("Unlike the move made, the best play {gains}.", gains=gains)


def missed_double_text(tr: Translator, markup: Markup, turn: JudgedTurn) -> str:
    """The verdict on not doubling before a play. A right one is not worth the room."""
    if not (turn.cube and turn.cube.cost(turn.call)):
        return ""
    return cube_text(tr, markup, turn.entry.before, turn.cube, turn.call)


def turn_without_choice_text(tr: Translator, markup: Markup, turn: JudgedTurn) -> str:
    """The verdict on a turn that lists no plays."""
    if turn.withheld:
        return tr(
            "🔒 No verdict on this turn for now: it is too like a position from a match that you "
            "are still playing."
        )
    event = turn.entry.event
    cube = cube_text(tr, markup, turn.entry.before, turn.cube, turn.call) if turn.cube else ""
    if not isinstance(event, Played):
        return cube or tr("The cube could change nothing here.")
    play = play_text(tr, event.steps) or tr("no legal move")
    return paragraphs(tr("No choice: {play}", play=play), cube)


def cube_text(
    tr: Translator, markup: Markup, situation: Situation, cube: CubeVerdict, made: Call
) -> str:
    answering = made in (Call.TAKE, Call.PASS)
    return lines(
        tr("Cube: {choice}", choice=choice_text(tr, made)) + f" · {judged(tr, cube.cost(made))}",
        best_call_text(tr, markup, situation, cube, answering=answering),
        "" if answering else tr("If doubled: {choice}.", choice=choice_text(tr, cube.answer)),
    )


def judged(tr: Translator, cost: float) -> str:
    if (cost := round(cost, 4)) < ERROR:
        return tr("👍 Nearly as good") if cost else tr("✅ The best choice")
    lost = tr("it cost {cost} of the stake", cost=f"{cost:.0%}")
    return f"{mark_text(tr, cost)}: {lost}"
