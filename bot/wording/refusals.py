"""A match's refusals in the words that a player reads."""

from collections.abc import Iterator
from contextlib import contextmanager

from bot.errors import Declined
from bot.locales import Translator
from bot.matches.refusals import AlreadyWaiting, NoSuchMatch, NotSeated, PlayerBusy
from bot.matches.seating import limit_text
from rules import IllegalPlay, MatchOver, NotYourTurn, Refusal


@contextmanager
def declining(tr: Translator) -> Iterator[None]:
    """Turn a refusal within the block into the answer to the player."""
    try:
        yield
    except Refusal as refusal:
        raise Declined(_refusal_text(tr, refusal)) from None


def _refusal_text(tr: Translator, refusal: Refusal) -> str:
    match refusal:
        case NoSuchMatch():
            return tr("That match is no longer here. Start a new one from /start.")
        case NotSeated():
            return tr("Only the two players can press here.")
        case MatchOver():
            return tr("Play on this board is over.")
        case NotYourTurn():
            return tr("It is not your turn.")
        case IllegalPlay():
            return tr("That move is not legal.")
        case AlreadyWaiting():
            return tr("Waiting for your opponent.")
        case PlayerBusy():
            return limit_text(tr, refusal.limit)
        case _:
            return tr("The game has moved on since that button.")
