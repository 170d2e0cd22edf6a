"""A review as a player sees it: progress, then the summary, then the worst decisions."""

from dataclasses import replace

from bot.chat.pictures import scene_of, show_picture
from bot.chat.visit import Declined, Visit
from bot.chat.vocabulary import choice_text, match_title, roll_text
from bot.computer import reviews
from bot.computer.reviews import Form, Mistake, Review, StaleReview
from bot.engine_jobs.jobs import Job
from bot.history.archives import Archive
from bot.history.matches import FinishedMatchView
from bot.history.player_names import names_of
from bot.history.presses import MatchAction, MatchPress, ReviewPress
from bot.locales import Translator
from bot.matches import fair_play
from bot.storage.store import Transaction
from bot.telegram.messages import text_call
from bot.telegram.outbox_items import OutboxItem, PreparedCall
from bot.telegram.screens import Screen, button, keyboard, lines, option, page_turns, paragraphs
from bot.telegram.send_results import SendResult, SendStatus
from bot.users.names import bold
from bot.users.players import Player
from rendering import LastPlay
from rules import BySeat, Call, LegalPlays, Seat

LINK_PREFIX = "rv"


async def open_review(visit: Visit, match_id: str) -> None:
    tx, past = visit.tx, await FinishedMatchView.find(visit, match_id)
    if not visit.place.private:
        visit.jump = visit.deep_link(f"{LINK_PREFIX}-{match_id}")
        return
    if why := await fair_play.why_no_analysis(tx, visit.player):
        raise Declined(why)
    if (review := await tx.load(Review, match_id)) is None:
        review = Review(id=match_id, total=len(reviews.entries_of(await past.archive.record())))
    if not review.total:
        raise Declined(visit.tr("Nobody moved in that match, so there is nothing to review."))
    review.failed = False
    if visit.player.id not in review.cards or visit.pressed_text:
        review.cards[visit.player.id] = visit.pressed_text
    reviews.publish(tx, review)
    Job.REVIEW.post(tx, match_id)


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


class ReviewItem(StaleReview, OutboxItem):
    drawn_late = True

    async def prepare(self, tx: Transaction) -> PreparedCall | None:
        review, archive = await tx.load(Review, self.match), await tx.load(Archive, self.match)
        player = await tx.load(Player, self.place.chat_id)
        if not (review and archive and player and player.id in review.cards):
            return None
        final = review.finished or review.failed

        async def settle(tx: Transaction, receipt: SendResult) -> None:
            if (review := await tx.load(Review, self.match)) is None:
                return
            if receipt.fate is SendStatus.GONE:
                review.cards[player.id] = None
                reviews.publish(tx, review)
            elif final:
                review.cards.pop(player.id, None)
            else:
                review.cards[player.id] = receipt.message_id or review.cards.get(player.id)
            tx.save(review, reviews.KEEP)

        names = BySeat(*await names_of(tx, player.tr, archive.who))
        screen = _card(player.tr, review, archive, names)
        return PreparedCall(text_call(self.place, screen, review.cards[player.id]), settle)


def _card(tr: Translator, review: Review, archive: Archive, names: BySeat[str]) -> Screen:
    title = tr("🎓 <b>Review</b>") + f" · {match_title(tr, archive.terms)}"
    back = [button(tr("‹ Match"), MatchPress(look=MatchAction.CARD, id=archive.id))]
    if review.failed:
        again = button(tr("Try again"), ReviewPress(id=archive.id))
        text = tr("The engine is out of order. Please try again later.")
        return Screen(paragraphs(title, text), keyboard([again], back))
    if not review.finished:
        filled = review.percent // 10
        return Screen(paragraphs(title, f"{'▰' * filled}{'▱' * (10 - filled)} {review.percent}%"))
    text = paragraphs(
        title,
        *(lines(bold(names[seat]), _form_text(tr, review.forms[seat])) for seat in Seat),
        "" if review.mistakes else tr("Nobody made a mistake worth showing."),
        tr(
            "<i>The error rate is the thousandths of the stake lost on an average decision. "
            "Luck is how many stakes the dice gave or took.</i>"
        ),
    )
    worst = button(tr("The worst decisions ›"), ReviewPress(id=archive.id, number=0), "primary")
    return Screen(text, keyboard([worst] if review.mistakes else [], back))


def _form_text(tr: Translator, form: Form) -> str:
    return lines(
        tr.plural(
            "Error rate {rate} over {n} decision",
            "Error rate {rate} over {n} decisions",
            form.decisions,
            rate=f"{form.error_rate:.1f}",
        ),
        tr("Luck {luck}", luck=f"{form.luck:+.2f}"),
    )


def _own_first(review: Review, seat: Seat) -> list[Mistake]:
    return sorted(review.mistakes, key=lambda mistake: mistake.seat is not seat)
