"""Asking for a review, and going through its worst decisions."""

from dataclasses import replace

from bot.chat.pictures import scene_of, show_picture
from bot.chat.visit import Declined, Visit
from bot.chat.vocabulary import choice_text, roll_text
from bot.computer import reviews
from bot.computer.review_delivery import publish
from bot.computer.review_jobs import queue_review
from bot.computer.reviews import Mistake, Review
from bot.history.matches import FinishedMatchView
from bot.history.presses import ReviewPress
from bot.matches import fair_play
from bot.play.engine_check import require_engine
from bot.telegram.screens import Screen, keyboard, option, page_turns
from bot.text import lines
from bot.users.names import bold
from rendering import LastPlay
from rules import Call, LegalPlays, Seat

LINK_PREFIX = "rv"


async def open_review(visit: Visit, match_id: str) -> None:
    tx, past = visit.tx, await FinishedMatchView.find(visit, match_id)
    if not visit.place.private:
        visit.jump = visit.deep_link(f"{LINK_PREFIX}-{match_id}")
        return
    if why := await fair_play.why_no_analysis(tx, visit.player):
        raise Declined(why)
    require_engine(visit.tr, past.archive.terms.variant)
    if (review := await tx.load(Review, match_id)) is None:
        review = Review(id=match_id, total=len(reviews.entries_of(await past.archive.record())))
    if not review.total:
        raise Declined(visit.tr("Nobody moved in that match, so there is nothing to review."))
    review.failed = False
    if visit.player.id not in review.cards or visit.pressed_text:
        review.cards[visit.player.id] = visit.pressed_text
    publish(tx, review)
    await queue_review(tx, visit.player.id, match_id)


async def show_mistake(visit: Visit, match_id: str, number: int, best: bool) -> None:
    tr, past, review = (
        visit.tr,
        await FinishedMatchView.find(visit, match_id),
        await visit.tx.load(Review, match_id),
    )
    if review is None or not review.finished:
        await open_review(visit, match_id)
        return
    mistakes = _own_first(review, past.seat)
    if not 0 <= number < len(mistakes):
        raise visit.stale_button()
    mistake, entries = mistakes[number], reviews.entries_of(await past.archive.record())
    decision, situation = mistake.decision, entries[mistake.entry].before
    if why := await fair_play.why_no_analysis(visit.tx, visit.player, situation):
        raise Declined(why)
    shown = decision.best if best else decision.made
    scene = scene_of(tr, visit.player.preferences, situation, mistake.seat, past.names)
    if isinstance(shown, Call):
        scene = replace(scene, roll=None)
    elif situation.roll:
        result = LegalPlays(situation.variant, situation.position, situation.roll).position_after(
            shown
        )
        scene = replace(scene, position=result, last=LastPlay(mistake.seat, shown))
    roll = f" {roll_text(scene.roll)}" if scene.roll else ""
    text = lines(
        f"{number + 1}/{len(mistakes)} · {bold(past.names[mistake.seat])}{roll}",
        tr("Played: {choice}", choice=choice_text(tr, decision.made)),
        tr("Best: <b>{choice}</b>", choice=choice_text(tr, decision.best)),
        tr("That cost {cost} of the stake.", cost=f"{decision.cost:.3f}"),
    )
    sides = {} if isinstance(shown, Call) else {False: tr("As played"), True: tr("The best")}
    keys = keyboard(
        [
            option(t, ReviewPress(id=match_id, number=number, best=b), b == best)
            for b, t in sides.items()
        ],
        page_turns(
            number, number + 1 < len(mistakes), lambda n: ReviewPress(id=match_id, number=n)
        ),
        [past.back(tr)],
    )
    show_picture(visit, scene, Screen(text, keys))


def _own_first(review: Review, seat: Seat) -> list[Mistake]:
    return sorted(review.mistakes, key=lambda mistake: mistake.seat is not seat)
