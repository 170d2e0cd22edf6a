"""The text under a board."""

from bot.chat.dice_lines import phrase_lines
from bot.chat.html import visible_text
from bot.chat.play import turn_text
from bot.chat.play.board_view import BoardView
from bot.chat.play.tips import tip_lines
from bot.matches.board_message import Panel
from bot.matches.deadlines import LONG_WAIT, NEXT_GAME_WAIT
from bot.matches.table import Adjournment
from bot.text import lines, paragraphs, utf16_length
from bot.wording.history import no_free_exits_text
from bot.wording.match import CHECKERS, recent_events
from bot.wording.terms import conditions_text, match_title, minutes_text, span_text
from rules import BySeat, Played, Seat

_LIMIT = 1024
_LAST_MOVES = 2


def caption(view: BoardView) -> str:
    """A board's caption. If it is too long, the oldest of the recent events are left out."""
    # In play every line pushes the picture further off a phone's screen.
    join = lines if view.match.actor else paragraphs
    heading, status = _heading(view), _status(view)
    events = view.event_lines(view.players[view.numbering].preferences)
    if _leads_with_result(view):
        return _rules_once(paragraphs(status, heading, lines(*_last_moves(view, events))))
    while _length(text := _rules_once(join(heading, lines(*events), status))) > _LIMIT and events:
        del events[0]
    return text


def _rules_once(text: str) -> str:
    """The text with only the last of equal explanations, which are the lines in italics."""
    rows = text.split("\n")
    return "\n".join(
        row for n, row in enumerate(rows) if not (row.startswith("<i>") and row in rows[n + 1 :])
    )


def _leads_with_result(view: BoardView) -> bool:
    return not view.match.live or view.match.game.result is not None


def _last_moves(view: BoardView, events: list[str]) -> list[str]:
    """The end of a finished game's events, which may be a long run of forced moves."""
    left_out = recent_events(view.match.last_events, view.numbering)[:-_LAST_MOVES]
    if sum(isinstance(event, Played) and event.forced for event in left_out) < 2:
        return events[-_LAST_MOVES:]
    return [
        view.tr("<i>The last moves left no choice, so I made them.</i>"),
        *events[-_LAST_MOVES:],
    ]


def _length(html: str) -> int:
    return utf16_length(visible_text(html))


def _heading(view: BoardView) -> str:
    """The first line of a caption. During a game it has no score, since the picture does."""
    if view.match.actor:
        return " · ".join(_player(view, seat, _bank(view, seat)) for seat in Seat)
    match, live = view.match, view.match.live
    rows = [f"<b>{match_title(view.tr, match.terms)}</b>"]
    for seat in Seat:
        score = f"· {match.score[seat]}" if match.begun else ""
        bank = f"· {_bank(view, seat)}" if live and _bank(view, seat) else ""
        rows.append(_player(view, seat, score, bank, "✅" if match.ready[seat] and live else ""))
    return lines(*rows)


def _player(view: BoardView, seat: Seat, *details: str) -> str:
    name = view.mention(seat) if view.shared and not view.match.begun else view.name_or_you(seat)
    return " ".join(filter(None, (CHECKERS[seat], name, *details)))


def _bank(view: BoardView, seat: Seat) -> str:
    timed = view.match.timed and seat in view.match.people
    return "⏱" + minutes_text(view.match.clock.bank_left(seat)) if timed else ""


def _status(view: BoardView) -> str:
    tr, match = view.tr, view.match
    if not match.live:
        return lines(view.ending(), view.after_result() if match.result else "")
    if view.opener and view.board.panel is Panel.RESIGN:
        still_asked = view.acting and match.actor is not view.opener
        return lines(
            turn_text.question(view) if still_asked else "",
            turn_text.resignation(view, view.opener),
        )
    if match.adjournment:
        return _adjourned(view, match.adjournment)
    if not match.begun:
        return _lobby(view)
    if match.game.result:
        return paragraphs(view.game_result(match.game.result), _between_games(view))
    restored = tr("The bot was away for a while, so this turn's time starts afresh.")
    return lines(
        restored if match.restored else "",
        _moved(view) if view.moved else "",
        turn_text.question(view) if view.acting else view.waiting(),
        *tip_lines(view),
    )


def _lobby(view: BoardView) -> str:
    tr, match = view.tr, view.match
    late = [seat for seat in Seat if not match.ready[seat]]
    if len(late) == 1 and not view.is_reader(late[0]):
        call = view.waiting_for_ready(late[0])
    elif view.opens_on_page:
        call = tr(
            "<b>Open the board</b> to play by touch, or press “Ready” to play by buttons here."
        )
    elif match.computer:
        call = view.press_ready()
    else:
        call = tr("<b>Press “Ready”.</b> The clock starts when you both have.")
    return paragraphs(
        conditions_text(tr, match.terms, match.rated),
        f"{call} {view.ready_limit()}",
        no_free_exits_text(tr) if view.free_exits == 0 else "",
        _unreachable_opponent(view),
        phrase_lines(match.phrases, BySeat(*map(view.name_or_you, Seat))),
    )


def _adjourned(view: BoardView, adjournment: Adjournment) -> str:
    tr = view.tr
    text = tr(
        "The clocks are stopped until you both press “Continue”; you have {time} for that.",
        time=span_text(tr, LONG_WAIT),
    )
    waiting = tr("Waiting for your opponent.") if view.is_reader(adjournment.back) else ""
    restored = tr("My data has been restored from a backup, so the board is as it stood then.")
    cause = restored if adjournment.from_backup else _moved(view)
    return paragraphs(f"{cause} {text}", waiting, _unreachable_opponent(view))


def _moved(view: BoardView) -> str:
    return view.tr("I can no longer show this board in the group, so play goes on here.")


def _unreachable_opponent(view: BoardView) -> str:
    if view.shared or view.match.computer or view.players[view.near.other].can_be_told:
        return ""
    text = view.tr(
        "I cannot write to {name} until they open the bot. Pass on this link:",
        name=view.name(view.near.other),
    )
    return f"{text} {view.link}"


def _between_games(view: BoardView) -> str:
    if view.match.computer:
        return view.tr("The next game starts in {seconds} s.", seconds=NEXT_GAME_WAIT.seconds)
    return view.tr(
        "The clocks are stopped. The next game starts when you both go on, or in {seconds} s.",
        seconds=NEXT_GAME_WAIT.seconds,
    )
