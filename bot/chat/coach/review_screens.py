"""Asking for a review, and going through its turns."""

from dataclasses import replace

from bot.chat import Visit
from bot.chat.coach.review_summary import SummaryPress, graph_of, summary_screen
from bot.chat.history.presses import ReviewPress, TurnPress
from bot.chat.history.replays import turn_press
from bot.chat.html import HTML, bold
from bot.chat.pictures import show_picture
from bot.coach import reviews
from bot.coach.review_jobs import show_progress, start_review
from bot.coach.reviewed_match import ReviewedMatch
from bot.coach.reviews import Review, ReviewedTurn, Verdict, turn_id
from bot.engines import require_engine
from bot.history.marks import Marks
from bot.links import REVIEW_LINK
from bot.locales import Translator
from bot.matches import fair_play
from bot.telegram.screens import Row, Screen, blank, button, keyboard, option, page_turns
from bot.text import lines, paragraphs
from bot.wording import verdicts
from bot.wording.advice import why_better
from bot.wording.scenes import scene_of
from bot.wording.terms import play_text, roll_text
from rendering import LastPlay
from rules import Call, Play, Played
from rules.transcript import Entry

_MOST_SHOWN = 4


async def open_review(visit: Visit, match_id: str, *, in_place: bool = False) -> None:
    """Show a review's summary, or start the review. `in_place` replaces the pressed picture."""
    tx, tr = visit.tx, visit.tr
    match = await ReviewedMatch.find(tx, visit.player, match_id)
    if not visit.place.private:
        visit.jump = visit.tx.links.to_bot(f"{REVIEW_LINK}-{match_id}")
        return
    await fair_play.require_allowed(visit)
    if not match.entries:
        raise tr.refusal("Nobody moved in that match, so there is nothing to review.")
    if review := await _finished(visit, match):
        screen = await summary_screen(tx, visit.player, match, review)
        show_picture(visit, graph_of(tr, match, review), screen, anew=not in_place)
    else:
        require_engine(tr, match.variant)
        await start_review(tx, visit.player.id, match_id, len(match.entries))
        await show_progress(tx, visit.player.id, match_id, visit.pressed_text)


async def press_review(visit: Visit, press: ReviewPress) -> None:
    if press.number is None or not visit.place.private:
        await open_review(visit, press.id)
    else:
        await _show_mistake(visit, press.id, press.number, press.best)


async def _show_mistake(visit: Visit, match_id: str, number: int, best: bool) -> None:
    """Show one of the worst decisions, the reader's own first."""
    match = await ReviewedMatch.find(visit.tx, visit.player, match_id)
    if (review := await _finished(visit, match)) is None:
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
    if (review := await _finished(visit, match)) is None:
        await open_review(visit, press.id)
        return
    number = min(max(press.turn, 0), review.total - 1)
    entry = match.entries[number]
    before, event = entry.before, entry.event
    await fair_play.require_allowed(visit)
    withheld = await fair_play.withheld_turns(tx, visit.player.id, [entry])
    turn = None if withheld else await tx.load(ReviewedTurn, turn_id(press.id, number))
    verdict, plays, made = _few_plays(entry, turn.verdict if turn else Verdict([], None))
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
    locked = tr(
        "🔒 No verdict on this turn for now: it is too like a position from a match that you are "
        "still playing."
    )
    text = lines(heading, locked if withheld else await _turn_text(tr, entry, verdict, plays, made))
    keys = keyboard(choices, _onward(review, number, press.place), last_row)
    show_picture(visit, scene, Screen(text, keys))


async def _finished(visit: Visit, match: ReviewedMatch) -> Review | None:
    """The review, unless it has yet to be made, or made again for turns that it left out."""
    review = await visit.tx.load(Review, match.id)
    if not (review and review.finished) or review.outdated:
        return None
    entries = match.entries
    left_out = [entries[number] for number in review.withheld]
    still = await fair_play.withheld_turns(visit.tx, visit.player.id, left_out)
    return review if len(still) == len(left_out) else None


def _few_plays(entry: Entry, verdict: Verdict) -> tuple[Verdict, list[Play], int]:
    """A verdict cut down to the plays that a screen lists, and the place of the one made."""
    plays, result = reviews.plays_of(entry.before, verdict.plays), entry.after.position.flipped()
    made = next((n for n, play in enumerate(plays) if play.result == result), 0)
    kept = [n for n in range(len(plays)) if n < _MOST_SHOWN - 1 or n == made]
    few = verdict._replace(plays=[verdict.plays[n] for n in kept])
    return few, [plays[n] for n in kept], min(made, _MOST_SHOWN - 1)


async def _turn_text(
    tr: Translator, entry: Entry, verdict: Verdict, plays: list[Play], made: int
) -> str:
    event = entry.event
    call = Call.ROLL if isinstance(event, Played) else event.call
    cube = verdicts.cube_text(tr, HTML, verdict.cube, call) if verdict.cube else ""
    if not isinstance(event, Played):
        return cube or tr("The cube could change nothing here.")
    if not plays:
        play = play_text(tr, event.steps) or tr("no legal move")
        return paragraphs(tr("No choice: {play}", play=play), cube)
    checkers = lines(
        verdicts.judged(tr, verdict.plays[made].cost),
        verdicts.plays_text(tr, HTML, entry.before, plays, verdict.plays, made),
        await why_better(tr, entry.before, plays[0], plays[made]) if made else "",
    )
    # A right choice not to double is not worth the room.
    return paragraphs(checkers, cube if verdict.cube and verdict.cube.cost(call) else "")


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
