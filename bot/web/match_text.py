"""The two lines under the page's board: what is asked, and what has just happened."""

from bot.text import lines
from bot.users import Preferences
from bot.wording.history import no_free_exits_text, void_text
from bot.wording.match import MatchText, recent_events
from bot.wording.terms import conditions_text
from rules import Event, GameResult, Phase, Played, Seat


def status(text: MatchText) -> str:
    tr, match, seat = text.tr, text.match, text.reader
    if not match.live:
        return text.ending()
    if match.adjournment:
        return tr("Play is adjourned, and the clocks are stopped.")
    if match.game.result:
        return text.game_result(match.game.result)
    if not match.begun:
        late = [each for each in Seat if not match.ready[each]]
        return text.press_ready() if seat in late else text.waiting_for_ready(late[0])
    if text.is_reader(match.awaited):
        return tr("Your move") if match.phase is Phase.MOVE else text.question()
    if match.unthrown or (not seat and match.phase is Phase.RESIGNATION):
        return tr("⏳ {name} is on turn.", name=text.name(match.actor or text.numbering))
    return text.waiting()


def note(text: MatchText, preferences: Preferences, free_exits: int | None = None) -> str:
    """The match's terms before it, what comes after it, or what the board does not show."""
    tr, match = text.tr, text.match
    if match.result:
        void = void_text(tr) * (match.rated and not match.ratings)
        onward = tr("If you have another round, it will open here.") * (match.owner is not None)
        onward = (
            tr("Your next game will open here, unless you pause.") if match.in_arena else onward
        )
        return lines(void, onward) if text.reader else ""
    if match.live and match.reseeded:
        return tr("The board is back from a backup, and its dice have a new seed.")
    if not match.begun:
        limit = text.ready_limit() if match.timed and text.reader and not match.computer else ""
        warning = no_free_exits_text(tr) * (free_exits == 0)
        return lines(limit, conditions_text(tr, match.terms, match.rated), warning) * match.live
    if match.game.result:
        return tr("Waiting for your opponent.") * bool(text.reader and match.ready[text.reader])
    events = recent_events(match.last_events, text.numbering)
    missed = [event for event in events if isinstance(event, GameResult)]
    told = missed + [event for event in events if _needs_words(text, event)][-1:]
    return lines(*(text.event_line(event, preferences.own_numbers) for event in told))


def _needs_words(text: MatchText, event: Event) -> bool:
    """A play is seen on the board, unless there was none or it was made for the reader."""
    if isinstance(event, Played):
        return event.forced and (text.is_reader(event.seat) or not event.steps)
    return event is text.match.last_events[-1]
