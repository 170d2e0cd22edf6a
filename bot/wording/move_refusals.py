"""Why a move cannot be made, in words."""

from bot.locales import Translator
from bot.wording.terms import hindrance_text, roll_text
from rules import Hindrance, LegalPlays, Roll, Step
from rules.notation import Spelling
from rules.plays import Obstacle
from rules.position import BAR, HEAD, OFF
from rules.written_plays import Attempt, first_dice


def why_not(
    tr: Translator, legal: LegalPlays, steps: tuple[Step, ...], source: int, die: int | None
) -> str:
    """Why a checker cannot be moved after those steps: by that die or, with none, by any."""
    match legal.obstacle(steps, source, die):
        case Hindrance() as rule:
            most = min(legal.plays, key=lambda play: play.result.mine.count(HEAD))
            return hindrance_text(tr, rule, most.steps)
        case Obstacle.BAR_FIRST:
            return tr("First bring in the checker from the bar.")
        case Obstacle.CLOSED:
            return tr("The opponent holds the point where it would land.")
        case Obstacle.NOT_HOME:
            return tr("Checkers come off only when all of yours are home.")
        case Obstacle.NOT_REARMOST:
            return tr("A larger die takes off only the rearmost checker.")
    return tr("No die of yours goes there.")


def why_not_played(tr: Translator, legal: LegalPlays, roll: Roll, attempt: Attempt) -> str:
    """Why a typed move got no further than that attempt."""
    if not attempt.legs:
        return tr(
            "That is only a part of your roll, {roll}. Type the whole move.", roll=roll_text(roll)
        )
    source, target = leg = attempt.legs[0]
    move = "/".join(map(Spelling(bar=tr("bar"), off=tr("off")).point, leg))
    if not attempt.dice:
        return tr("Your roll, {roll}, is used up before {move}.", roll=roll_text(roll), move=move)
    if source not in legal.position_after(attempt.steps).mine:
        if source == BAR:
            return tr("You have no checker on the bar.")
        return tr("You have no checker on point {n}.", n=source)
    if target >= source:
        return tr("Checkers move from larger numbers to smaller ones.")
    if not (dice := first_dice(leg, attempt.dice)):
        left = "-".join(map(str, sorted(attempt.dice, reverse=True)))
        pips = source - max(target, OFF)
        return tr("{move} takes {pips}, and you have {dice}.", move=move, pips=pips, dice=left)
    return f"{move}: {why_not(tr, legal, attempt.steps, source, dice[0])}"
