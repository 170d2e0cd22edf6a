"""A match's refusals in the words that a player reads."""

from collections.abc import Iterator
from contextlib import contextmanager

from bot.chat.visit import Declined
from bot.locales import Translator
from bot.matches import seating
from bot.matches.refusals import AlreadyWaiting, NoSuchMatch, NotSeated, PlayerBusy, SeatLimit
from bot.storage.store import Transaction
from bot.users.players import Player
from rules import IllegalPlay, MatchOver, NotYourTurn, Refusal


@contextmanager
def declining(tr: Translator) -> Iterator[None]:
    """Turn a refusal within the block into the answer to the player."""
    try:
        yield
    except Refusal as refusal:
        raise Declined(_refusal_text(tr, refusal)) from None


async def why_not_me(tx: Transaction, player: Player, *, timed: bool) -> str:
    """What keeps the player from one more match, in words for them. Empty if nothing does."""
    limit = await seating.limit_reached(tx, player.id, timed=timed)
    return _limit_text(player.tr, limit) if limit else ""


async def why_not_them(tx: Transaction, tr: Translator, player: Player, *, timed: bool) -> str:
    """What keeps the player from one more match, in words for their would-be opponent."""
    if await seating.limit_reached(tx, player.id, timed=timed):
        return tr("{name} is in another match now. Try again later.", name=player.name)
    return ""


def _refusal_text(tr: Translator, refusal: Refusal) -> str:
    match refusal:
        case NoSuchMatch():
            return tr("That match is no longer here. Start a new one from /start.")
        case NotSeated():
            return tr("Only the two players can press here.")
        case MatchOver():
            return tr("This match is over.")
        case NotYourTurn():
            return tr("It is not your turn.")
        case IllegalPlay():
            return tr("That move is not legal.")
        case AlreadyWaiting():
            return tr("Waiting for your opponent.")
        case PlayerBusy():
            return _limit_text(tr, refusal.limit)
        case _:
            return tr("The game has moved on since that button.")


def _limit_text(tr: Translator, limit: SeatLimit) -> str:
    if limit is SeatLimit.ONE_TIMED_MATCH:
        return tr("You are already in a timed match. Finish it first.")
    most = seating.MOST_MATCHES
    return tr("You are at the limit of {n} matches. Finish one first: /games", n=most)
