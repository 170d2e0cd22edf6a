"""The two lines under the page's board: what is asked, and what has just happened."""

from bot.text import lines
from bot.users import Preferences
from bot.wording.match import MatchText
from bot.wording.terms import conditions_text
from rules import Phase, Played, Seat


def status(text: MatchText) -> str:
    tr, match, seat = text.tr, text.match, text.reader
    if not match.live:
        return text.ending()
    if match.adjournment:
        return tr("The match is adjourned, and the clocks are stopped.")
    if match.game.result:
        return text.game_result(match.game.result)
    if not match.begun:
        late = [each for each in Seat if not match.ready[each]]
        return text.press_ready() if seat in late else text.waiting_for_ready(late[0])
    if text.is_reader(match.awaited):
        return tr("Your move") if match.phase is Phase.MOVE else text.question()
    if not seat and match.phase is Phase.RESIGNATION:
        return tr("⏳ {name} is on turn.", name=text.name(text.numbering))
    return text.waiting()


def note(text: MatchText, preferences: Preferences) -> str:
    """The match's terms before it, its ratings after it, or what the page did not animate."""
    tr, match = text.tr, text.match
    if match.result:
        return text.after_result() if text.reader else ""
    if match.live and match.reseeded:
        return tr("The match is back from a backup, and its dice have a new seed.")
    if not match.begun:
        limit = text.ready_limit() if match.timed and text.reader and not match.computer else ""
        return lines(limit, conditions_text(tr, match.terms, match.rated)) if match.live else ""
    if hint := text.is_reader(match.awaited) and text.hint():
        return hint
    last = match.last_events[-1] if match.last_events else None
    chosen = isinstance(last, Played) and not last.forced
    return "" if chosen or match.game.result else lines(*text.event_lines(preferences)[-1:])
