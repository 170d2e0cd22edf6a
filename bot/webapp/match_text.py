"""The two lines under the page's board: what is asked, and what has just happened."""

from bot.chat.vocabulary import span_text
from bot.matches.deadlines import ready_wait
from bot.matches.fresh_dice import has_new_seed
from bot.play import captions, turn_text, wording
from bot.play.board_view import BoardView
from bot.play.event_text import game_result_text, story_lines
from bot.text import lines, visible_text
from rules import Phase, Played, Seat


def status(view: BoardView) -> str:
    return visible_text(_status(view)).removeprefix("👉 ")


def note(view: BoardView) -> str:
    """The match's terms before it, its ratings after it, or what the page did not animate."""
    tr, table, match = view.tr, view.table, view.public
    if match.result:
        return (
            ""
            if view.shared
            else visible_text(lines(captions.ratings_text(view), captions.rematch_text(view)))
        )
    if table.live and has_new_seed(table):
        return tr("The match is back from a backup, and its dice have a new seed.")
    if not table.begun:
        limit = tr("Whoever has not within {time} forfeits.", time=span_text(tr, ready_wait(table)))
        terms = wording.conditions_text(tr, match.terms, match.rated)
        return lines(limit if table.owner and not view.shared else "", terms) if table.live else ""
    if hint := view.acting and not view.shared and turn_text.hint(view):
        return visible_text(hint)
    last = match.story[-1] if match.story else None
    chosen = isinstance(last, Played) and not last.forced
    return "" if chosen or match.game.result else visible_text(lines(*story_lines(view)[-1:]))


def _status(view: BoardView) -> str:
    tr, table, match, seat = view.tr, view.table, view.public, view.board.seat
    if table.closure:
        return captions.closure_text(view, table.closure)
    if match.result:
        return captions.result_text(view, match.result)
    if table.adjournment:
        return tr("The match is adjourned, and the clocks are stopped.")
    if match.game.result:
        return game_result_text(view, match.game.result)
    if not table.begun:
        if seat and not match.ready[seat]:
            return tr("<b>Press Ready</b> to begin.")
        late = next(each for each in Seat if not match.ready[each])
        return tr("Waiting for {name} to press Ready.", name=view.name(late))
    if seat and view.acting:
        return tr("Your move") if match.phase is Phase.MOVE else turn_text.asked(view)
    if not seat and match.phase is Phase.RESIGNATION:
        return tr("⏳ {name} is on turn.", name=view.name(match.actor or view.near))
    return turn_text.waiting(view)
