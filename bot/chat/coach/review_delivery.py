"""Keeping the messages that show a review up to date."""

from functools import partial

from bot.chat.coach.review_summary import back_key, graph_of, summary_screen, title_of
from bot.chat.history.presses import ReviewPress
from bot.chat.pictures import draw
from bot.coach import reviews
from bot.coach.reviewed_match import ReviewedMatch
from bot.coach.reviews import Review, ReviewChanged, publish
from bot.errors import Declined
from bot.locales import Translator
from bot.storage import Place, Transaction
from bot.telegram.messages import Removal, photo_call, text_call
from bot.telegram.outbox_items import OutboxItem, PreparedCall
from bot.telegram.screens import Screen, button
from bot.telegram.send_results import SendResult, SendStatus
from bot.text import paragraphs
from bot.users import Player


async def refresh_cards(tx: Transaction, changed: ReviewChanged) -> None:
    for player_id in changed.review.cards:
        ReviewItem(place=Place(player_id), match=changed.review.id).post(tx)


class ReviewItem(OutboxItem):
    """The message that shows a review's progress, and the summary that takes its place."""

    kind = "review"
    drawn_late = True

    match: str

    @property
    def subject(self) -> str:
        return self.match

    async def prepare(self, tx: Transaction) -> PreparedCall | None:
        review = await tx.load(Review, self.match)
        player = await tx.load(Player, self.place.chat_id)
        if not (review and player and player.id in review.cards):
            return None
        try:
            match = await ReviewedMatch.find(tx, player, self.match)
        except Declined:
            return None
        tr, card = player.tr, review.cards[player.id]
        if review.finished and not review.outdated:
            screen = await summary_screen(tx, player, match, review)
            call = photo_call(self.place, await draw(graph_of(tr, match, review)), screen, None)
            return PreparedCall(call, self._remove_card)
        call = text_call(self.place, _card(tr, review, match), card)
        return PreparedCall(call, partial(self._settle, review.finished or review.failed))

    async def _remove_card(self, tx: Transaction, _: SendResult) -> None:
        if review := await tx.load(Review, self.match):
            if card := review.cards.pop(self.place.chat_id, None):
                Removal(place=self.place, message_id=card).post(tx)
            tx.save(review, reviews.KEEP)

    async def _settle(self, final: bool, tx: Transaction, result: SendResult) -> None:
        if (review := await tx.load(Review, self.match)) is None:
            return
        player_id = self.place.chat_id
        if result.status is SendStatus.GONE:
            review.cards[player_id] = None
            await publish(tx, review)
        elif final:
            review.cards.pop(player_id, None)
        else:
            review.cards[player_id] = result.message_id or review.cards.get(player_id)
        tx.save(review, reviews.KEEP)


def _card(tr: Translator, review: Review, match: ReviewedMatch) -> Screen:
    filled, keys = review.percent // 10, [back_key(tr, match)]
    text = f"{'▰' * filled}{'▱' * (10 - filled)} {review.percent}%"
    if review.failed:
        text = tr("The engine is out of order. Please try again later.")
    if review.failed or review.finished:
        keys.append(button(tr("🎓 Review"), ReviewPress(id=match.id)))
    return Screen.of(paragraphs(title_of(tr, match), text), keys)
