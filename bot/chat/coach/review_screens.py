"""Asking for a review, and going through its turns."""

from dataclasses import replace

from bot.chat import Visit
from bot.chat.coach.review_summary import SummaryPress, graph_of, summary_screen
from bot.chat.history.presses import ReviewPress, TurnPress
from bot.chat.history.replays import turn_press
from bot.chat.html import HTML, bold
from bot.chat.pictures import show_picture
from bot.coach import reviewing
from bot.coach.review_jobs import show_progress
from bot.coach.reviewed_match import ReviewedMatch
from bot.coach.reviewing import JudgedTurn
from bot.coach.reviews import Review
from bot.history.marks import Marks
from bot.links import REVIEW_LINK
from bot.locales import Translator
from bot.telegram.screens import Row, Screen, blank, button, keyboard, option, page_turns
from bot.text import lines, paragraphs
from bot.wording import verdicts
from bot.wording.scenes import scene_of
from bot.wording.terms import roll_text
from rendering import LastPlay
from rules import Play, Played

_MOST_SHOWN = 4


async def open_review(visit: Visit, match_id: str, *, in_place: bool = False) -> None:
    """Show a review's summary, or start the review. `in_place` replaces the pressed picture."""
    tx, tr = visit.tx, visit.tr
    match = await ReviewedMatch.find(tx, visit.player, match_id)
    if not visit.place.private:
        visit.jump = visit.tx.links.to_bot(f"{REVIEW_LINK}-{match_id}")
        return
    if review := await reviewing.ensure_review(visit, match):
        screen = await summary_screen(tx, visit.player, match, review)
        show_picture(visit, graph_of(tr, match, review), screen, anew=not in_place)
    else:
        await show_progress(tx, visit.player.id, match_id, visit.pressed_text)


async def press_review(visit: Visit, press: ReviewPress) -> None:
    if press.number is None or not visit.place.private:
        await open_review(visit, press.id)
    else:
        await _show_mistake(visit, press.id, press.number, press.best)


async def _show_mistake(visit: Visit, match_id: str, number: int, best: bool) -> None:
    """Show one of the worst decisions, the reader's own first."""
    match = await ReviewedMatch.find(visit.tx, visit.player, match_id)
    if (review := await reviewing.finished_review(visit, match)) is None:
        await open_review(visit, match_id)
        return
    mistakes = sorted(review.mistakes, key=lambda mistake: mistake.seat is not match.seat)
    if not 0 <= number < len(mistakes):
        raise visit.stale_button()
    turn, shown = mistakes[number].entry, 0 if best else None
    await show_turn(visit, TurnPress(id=match_id, turn=turn, shown=shown, place=number))


async def show_turn(visit: Visit, press: TurnPress) -> None:
    tx, tr = visit.tx, visit.tr
    match = await ReviewedMatch.find(tx, visit.player, press.id)
    if (review := await reviewing.finished_review(visit, match)) is None:
        await open_review(visit, press.id)
        return
    number = min(max(press.turn, 0), review.total - 1)
    turn = await reviewing.judged_turn(visit, match, number)
    before, event, entry = turn.entry.before, turn.entry.event, turn.entry
    kept = [n for n in range(len(turn.plays)) if n < _MOST_SHOWN - 1 or n == turn.made]
    plays, made = [turn.plays[n] for n in kept], min(turn.made, _MOST_SHOWN - 1)
    few = replace(turn, listed=[turn.listed[n] for n in kept], plays=plays, made=made)
    shown = press.shown if press.shown is not None and 0 <= press.shown < len(plays) else made
    scene = scene_of(tr, visit.player.preferences, before, event.seat, match.names)
    heading = f"{number + 1}/{review.total} · {bold(match.names[event.seat])}"
    if isinstance(event, Played):
        play = plays[shown] if plays else Play(event.steps, entry.after.position.flipped())
        scene = replace(scene, position=play.result, last=LastPlay(event.seat, play.steps))
        heading += f" · {roll_text(event.roll)}"
    choices = [option(str(n + 1), press.but(shown=n), n == shown) for n in range(len(plays))]
    last_row = [button(tr("‹ Review"), SummaryPress(id=press.id))]
    if match.archive:
        games = (await match.archive.record()).games
        last_row.append(button(tr("🎞 Replay"), turn_press(press.id, games, number)))
    text = lines(heading, await _turn_text(tr, few))
    keys = keyboard(choices, _onward(review, number, press.place), last_row)
    show_picture(visit, scene, Screen(text, keys))


async def _turn_text(tr: Translator, turn: JudgedTurn) -> str:
    if not turn.plays:
        return verdicts.turn_without_choice_text(tr, HTML, turn)
    checkers = lines(
        verdicts.judged(tr, turn.listed[turn.made].cost),
        verdicts.plays_text(tr, HTML, turn),
        await verdicts.reason_text(tr, turn),
    )
    return paragraphs(checkers, verdicts.missed_double_text(tr, HTML, turn))


def _onward(review: Review, turn: int, place: int | None) -> Row:
    """The way to the other worst decisions, or else to the turns and errors on either side."""
    if place is not None:
        more = place + 1 < len(review.mistakes)
        return page_turns(place, more, lambda n: ReviewPress(id=review.id, number=n))
    earlier, later = Marks(id=review.id, costs=review.costs).around(turn)
    targets = {"‹ ⚠️": earlier, "◀️": turn - 1, "▶️": turn + 1, "⚠️ ›": later}
    return [
        button(label, TurnPress(id=review.id, turn=target))
        if target is not None and 0 <= target < review.total
        else blank()
        for label, target in targets.items()
    ]
