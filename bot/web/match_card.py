"""The card that stands over the page's board before a game and after one."""

from bot.web.messages import Json
from bot.wording.history import rating_text
from bot.wording.match import MatchText
from bot.wording.terms import match_title


def card(text: MatchText) -> Json | None:
    """What the card says besides the status and the note. There is none during play."""
    tr, match, seat = text.tr, text.match, text.reader
    if match.awaited and match.live:
        return None
    result = match.result or match.game.result
    cut_short = match.result and max(match.score.values()) < match.terms.length
    change = match.ratings[seat] if match.ratings and seat else None
    return {
        "headline": text.banner() or match_title(tr, match.terms),
        "won": result.winner is seat if result and seat else None,
        "scored": bool(result and not (cut_short or match.terms.one_game)),
        "rating": tr("Rating: {ratings}", ratings=rating_text(change)) if change else "",
        "offer": _offer(text),
    }


def _offer(text: MatchText) -> str:
    if text.is_reader(text.match.rematch) and not text.match.rematched:
        return text.tr("You have offered a rematch.")
    return text.rematch_offer() if text.reader else ""
