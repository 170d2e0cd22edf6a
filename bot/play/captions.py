"""The text under a board."""

from bot.chat.vocabulary import match_title, phrase_lines, span_text
from bot.history.matches import early_end_text, void_text
from bot.matches.board_message import Panel
from bot.matches.deadlines import LONG_WAIT, NEXT_GAME_WAIT, ready_wait
from bot.matches.table import AbortReason, Adjournment
from bot.play import turn_text, wording
from bot.play.board_view import BoardView
from bot.play.event_text import game_result_text, recent_events, story_lines
from bot.play.tips import tip_lines
from bot.text import lines, paragraphs, telegram_length, visible_text
from rules import BySeat, MatchResult, Played, Seat

_LIMIT = 1024
_LAST_MOVES = 2
_CHECKER = BySeat("⚪", "⚫")


def caption(view: BoardView) -> str:
    """A board's caption. If it is too long, the oldest of the recent events are left out."""
    # In play every line pushes the picture further off a phone's screen.
    join = lines if view.public.actor else paragraphs
    heading, story, status = _heading(view), story_lines(view), _status(view)
    if _leads_with_result(view):
        return _rules_once(paragraphs(status, heading, lines(*_last_moves(view, story))))
    while _length(text := _rules_once(join(heading, lines(*story), status))) > _LIMIT and story:
        del story[0]
    return text


def _rules_once(text: str) -> str:
    """The text with only the last of equal explanations, which are the lines in italics."""
    rows = text.split("\n")
    return "\n".join(
        row for n, row in enumerate(rows) if not (row.startswith("<i>") and row in rows[n + 1 :])
    )


def _leads_with_result(view: BoardView) -> bool:
    return not view.table.live or view.public.game.result is not None


def _last_moves(view: BoardView, story: list[str]) -> list[str]:
    """The end of a finished game's story, which may be a long run of forced moves."""
    left_out = recent_events(view.table, view.numbering)[:-_LAST_MOVES]
    if sum(isinstance(event, Played) and event.forced for event in left_out) < 2:
        return story[-_LAST_MOVES:]
    return [view.tr("<i>The last moves left no choice, so I made them.</i>"), *story[-_LAST_MOVES:]]


def _length(html: str) -> int:
    return telegram_length(visible_text(html))


def _heading(view: BoardView) -> str:
    """The first line of a caption. During a game it has no score, since the picture does."""
    if view.public.actor:
        return " · ".join(_player(view, seat, _bank(view, seat)) for seat in Seat)
    match, live = view.public, view.table.live
    return lines(
        f"<b>{match_title(view.tr, match.terms)}</b>",
        *(
            _player(
                view,
                seat,
                f"· {match.score[seat]}" if view.table.begun else "",
                f"· {_bank(view, seat)}" if live and _bank(view, seat) else "",
                "✅" if match.ready[seat] and live else "",
            )
            for seat in Seat
        ),
    )


def _player(view: BoardView, seat: Seat, *details: str) -> str:
    name = view.mention(seat) if view.shared and not view.table.begun else view.name_or_you(seat)
    return " ".join(filter(None, (_CHECKER[seat], name, *details)))


def _bank(view: BoardView, seat: Seat) -> str:
    timed = view.table.timed and seat in view.table.people
    return "⏱" + wording.minutes_text(view.public.clock.bank_left(seat)) if timed else ""


def _status(view: BoardView) -> str:
    tr, table, match = view.tr, view.table, view.public
    if table.closure:
        return closure_text(view, table.closure)
    if match.result:
        return lines(result_text(view, match.result), ratings_text(view), rematch_text(view))
    if view.opener and view.board.panel is Panel.RESIGN:
        still_asked = view.acting and match.actor is not view.opener
        return lines(
            turn_text.question(view) if still_asked else "",
            turn_text.resignation(view, view.opener),
        )
    if table.adjournment:
        return _adjourned(view, table.adjournment)
    if not table.begun:
        return _lobby(view)
    if match.game.result:
        return paragraphs(game_result_text(view, match.game.result), _between_games(view))
    restored = tr("The bot was away for a while, so this turn's time starts afresh.")
    return lines(
        restored if table.restored else "",
        _moved(view) if table.moved else "",
        turn_text.question(view) if view.acting else turn_text.waiting(view),
        *tip_lines(view),
    )


def _lobby(view: BoardView) -> str:
    tr, ready = view.tr, view.public.ready
    late = [seat for seat in Seat if not ready[seat]]
    if view.table.computer:
        call = tr("<b>Press Ready</b> to begin.")
    elif len(late) == 1 and not view.is_reader(late[0]):
        call = tr("Waiting for {name} to press Ready.", name=view.name(late[0]))
    else:
        call = tr("<b>Press Ready.</b> The clock starts when you both have.")
    wait = span_text(tr, ready_wait(view.table))
    limit = tr("The table is held for {time}.", time=wait)
    if view.table.owner:
        limit = tr("Whoever has not within {time} forfeits.", time=wait)
    conditions = wording.conditions_text(tr, view.public.terms, view.table.rated)
    names = BySeat(*map(view.name_or_you, Seat))
    phrases = phrase_lines(view.public.phrases, names)
    return paragraphs(conditions, f"{call} {limit}", _unreachable_opponent(view), phrases)


def _adjourned(view: BoardView, adjournment: Adjournment) -> str:
    tr = view.tr
    text = tr(
        "The clocks are stopped until you both press Continue; you have {time} for that.",
        time=span_text(tr, LONG_WAIT),
    )
    waiting = tr("Waiting for your opponent.") if view.is_reader(adjournment.back) else ""
    restored = tr("My data has been restored from a backup, so this match is as it stood then.")
    cause = restored if adjournment.from_backup else _moved(view)
    return paragraphs(f"{cause} {text}", waiting, _unreachable_opponent(view))


def _moved(view: BoardView) -> str:
    return view.tr("I can no longer show this match in the group, so it goes on here.")


def _unreachable_opponent(view: BoardView) -> str:
    if view.shared or view.table.computer or view.players[view.near.other].reachable:
        return ""
    text = view.tr(
        "I cannot write to {name} until they open the bot. Pass on this link:",
        name=view.name(view.near.other),
    )
    return f"{text} {view.table.link}"


def _between_games(view: BoardView) -> str:
    if view.table.computer:
        return view.tr("The next game starts in {seconds} s.", seconds=NEXT_GAME_WAIT.seconds)
    return view.tr(
        "The clocks are stopped. The next game starts when you both go on, or in {seconds} s.",
        seconds=NEXT_GAME_WAIT.seconds,
    )


def closure_text(view: BoardView, closure: AbortReason) -> str:
    tr = view.tr
    return {
        AbortReason.CANCELLED: tr("The match was called off before it began."),
        AbortReason.NOT_READY: tr("The match is off: it was not started in time."),
        AbortReason.ABANDONED: tr("The match was not continued in time, and has no result."),
    }[closure]


def result_text(view: BoardView, result: MatchResult) -> str:
    tr, match = view.tr, view.public
    winner, loser = view.name(result.winner), view.name(result.winner.other)
    won, lost = match.score[result.winner], match.score[result.winner.other]
    verdict = tr("🏆 {name} wins the match.", name=winner)
    if won >= match.terms.length and match.game.result:
        score = tr("Score {won}:{lost}.", won=won, lost=lost)
        return lines(f"{verdict} {score}", game_result_text(view, match.game.result))
    stood = tr("The score stood at: {scores}.", scores=f"{winner} {won}, {loser} {lost}")
    return lines(verdict, early_end_text(tr, result.ending, loser), stood if won or lost else "")


def ratings_text(view: BoardView) -> str:
    if (changes := view.table.ratings) is None:
        return void_text(view.tr) if view.table.rated else ""
    each = (
        f"{checker} {change.after:.0f} ({change.after - change.before:+.0f})"
        for checker, change in zip(_CHECKER.values(), changes.values(), strict=True)
    )
    return view.tr("Rating: {ratings}", ratings=" · ".join(each))


def rematch_text(view: BoardView) -> str:
    table = view.table
    if table.rematched or table.rematch_until is None:
        return ""
    if table.rematch is None:
        return view.tr("The offer of a rematch has expired.")
    return view.tr("{name} offers a rematch.", name=view.name(table.rematch))
