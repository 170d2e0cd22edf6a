"""Saving a review, and keeping the messages that show it up to date."""

from functools import partial

from bot.chat.vocabulary import match_title
from bot.computer import reviews
from bot.computer.reviews import Form, Review
from bot.history.archives import Archive
from bot.history.player_names import names_of
from bot.history.presses import MatchAction, MatchPress, ReviewPress
from bot.locales import Translator
from bot.storage.places import Place
from bot.storage.store import Transaction
from bot.telegram.messages import text_call
from bot.telegram.outbox_items import OutboxItem, PreparedCall
from bot.telegram.screens import Screen, button, keyboard
from bot.telegram.send_results import SendResult, SendStatus
from bot.text import lines, paragraphs
from bot.users.names import bold
from bot.users.players import Player
from rules import BySeat, Seat


def publish(tx: Transaction, review: Review) -> None:
    tx.save(review, reviews.KEEP)
    for player_id in review.cards:
        ReviewItem(place=Place(player_id), match=review.id).post(tx)


class ReviewItem(OutboxItem):
    """The message that shows a review's progress and then its summary."""

    kind = "review"
    drawn_late = True

    match: str

    @property
    def subject(self) -> str:
        return self.match

    async def prepare(self, tx: Transaction) -> PreparedCall | None:
        review, archive = await tx.load(Review, self.match), await tx.load(Archive, self.match)
        player = await tx.load(Player, self.place.chat_id)
        if not (review and archive and player and player.id in review.cards):
            return None
        final = review.finished or review.failed

        names = BySeat(*await names_of(tx, player.tr, archive.who))
        screen = _card(player.tr, review, archive, names)
        return PreparedCall(
            text_call(self.place, screen, review.cards[player.id]), partial(self._settle, final)
        )

    async def _settle(self, final: bool, tx: Transaction, result: SendResult) -> None:
        if (review := await tx.load(Review, self.match)) is None:
            return
        player_id = self.place.chat_id
        if result.fate is SendStatus.GONE:
            review.cards[player_id] = None
            publish(tx, review)
        elif final:
            review.cards.pop(player_id, None)
        else:
            review.cards[player_id] = result.message_id or review.cards.get(player_id)
        tx.save(review, reviews.KEEP)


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
