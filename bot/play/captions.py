"""The text under a board."""

import re
from html import unescape

from bot.play import wording
from bot.play.deadlines import NEXT_GAME_WAIT, READY_WAIT
from bot.play.story import game_result_text, story_lines
from bot.play.tables import Closure, Panel
from bot.play.viewpoint import Viewpoint
from bot.telegram.screens import lines, paragraphs
from rules import BySeat, Ending, MatchResult, Phase, Seat
from rules.position import BAR

_LIMIT = 1024
_CHECKER = BySeat("⚪", "⚫")


def caption(view: Viewpoint) -> str:
    """The oldest lines of the story give way if it is too long."""
    # In play every line pushes the picture further off a phone's screen.
    join = lines if view.match.actor else paragraphs
    heading, story, status = _heading(view), story_lines(view), _status(view)
    while _length(text := join(heading, lines(*story), status)) > _LIMIT and story:
        del story[0]
    return text


def _length(html: str) -> int:
    return len(unescape(re.sub("<[^>]+>", "", html)).encode("utf-16-le")) // 2


def _heading(view: Viewpoint) -> str:
    """During a game the picture has the score."""
    if view.match.actor:
        return " · ".join(_player(view, seat, _bank(view, seat)) for seat in Seat)
    match, live = view.match, view.table.live
    return lines(
        f"<b>{wording.match_title(view.tr, match.terms)}</b>",
        *(
            _player(
                view,
                seat,
                f"· {match.score[seat]}" if view.table.begun else "",
                f"· {_bank(view, seat)}" if live else "",
                "✅" if match.ready[seat] and live else "",
            )
            for seat in Seat
        ),
    )


def _player(view: Viewpoint, seat: Seat, *details: str) -> str:
    return " ".join(filter(None, (_CHECKER[seat], view.name_or_you(seat), *details)))


def _bank(view: Viewpoint, seat: Seat) -> str:
    return "⏱" + wording.minutes_text(view.match.clock.bank_left(seat))


def _status(view: Viewpoint) -> str:
    tr, table, match = view.tr, view.table, view.match
    if table.closure is Closure.CANCELLED:
        return tr("The match was called off before it began.")
    if table.closure is Closure.NOT_READY:
        return tr("The match is off: it was not started in time.")
    if match.result:
        return _match_result(view, match.result)
    if view.board.panel is Panel.RESIGN:
        return _resignation_question(view)
    if not table.begun:
        return _lobby(view)
    if match.game.result:
        return paragraphs(game_result_text(view, match.game.result), _between_games(view))
    restored = tr("The bot was away for a while, so this turn's time starts afresh.")
    return lines(
        restored if table.restored else "",
        _question(view) if view.acting else _waiting(view),
        _dice_hash(view) if view.board.panel is Panel.MENU else "",
    )


def _lobby(view: Viewpoint) -> str:
    tr, seat = view.tr, view.board.seat
    minutes = READY_WAIT.seconds // 60
    if view.match.ready[seat]:
        call = tr("Waiting for {name} to press Ready.", name=view.name(seat.other))
    else:
        call = tr("<b>Press Ready.</b> The clock starts when you both have.")
    limit = tr("The table is held for {minutes} min.", minutes=minutes)
    clock = wording.clock_text(tr, view.match.terms)
    return paragraphs(clock, f"{call} {limit}", _dice_hash(view))


def _between_games(view: Viewpoint) -> str:
    return view.tr(
        "The clocks are stopped. The next game starts when you both go on, or in {seconds} s.",
        seconds=NEXT_GAME_WAIT.seconds,
    )


def _question(view: Viewpoint) -> str:
    tr, game = view.tr, view.match.game
    if game.phase is Phase.TAKE:
        return tr(
            "👉 <b>Take or pass?</b> Take to play on for {stake}, or pass and lose {points}.",
            stake=wording.points_text(tr, game.stake * 2),
            points=wording.points_text(tr, game.stake),
        )
    if game.resignation:
        return tr(
            "👉 {name} offers to resign the game for {points} ({kind}). Do you accept?",
            name=view.name(game.turn),
            points=wording.points_text(tr, game.resignation * game.stake),
            kind=wording.kind_name(tr, game.resignation),
        )
    if game.roll is None:
        return tr("👉 <b>Your turn.</b> Roll or double?")
    move = tr("👉 <b>Your move: {roll}</b>", roll=wording.roll_text(game.roll))
    if draft := view.table.draft:
        return f"{move} · {wording.play_text(tr, draft)} …"
    return f"{move} · " + tr("enter from the bar") if BAR in game.position.mine else move


def _waiting(view: Viewpoint) -> str:
    tr, game = view.tr, view.match.game
    name = view.name(view.match.actor or game.turn)
    if game.phase is Phase.TAKE:
        return tr("⏳ {name} is deciding whether to take.", name=name)
    if game.phase is Phase.RESIGNATION:
        return tr("⏳ {name} is considering your resignation.", name=name)
    if game.roll:
        return tr("⏳ {name} is playing {roll}.", name=name, roll=wording.roll_text(game.roll))
    return tr("⏳ {name} is on turn.", name=name)


def _resignation_question(view: Viewpoint) -> str:
    tr, game, kind = view.tr, view.match.game, view.board.resigning
    if kind is None:
        return tr("<b>Resign the whole match?</b> This cannot be undone.")
    points = wording.points_text(tr, kind * game.stake)
    if kind is game.worst_loss(view.board.seat):
        return tr("<b>Resign this game and lose {points}?</b>", points=points)
    return tr("<b>Offer to resign this game for {points}?</b> It may be refused.", points=points)


def _match_result(view: Viewpoint, result: MatchResult) -> str:
    tr, match = view.tr, view.match
    loser = view.name(result.winner.other)
    if result.ending is Ending.TIME:
        cause = tr("{name} ran out of time.", name=loser)
    elif result.ending is Ending.MATCH_RESIGNED or match.game.result is None:
        cause = tr("{name} resigns the match.", name=loser)
    else:
        cause = game_result_text(view, match.game.result)
    seed = tr("Dice seed:") + f" <code>{match.dice.seed}</code>"
    return paragraphs(lines(cause, verdict(view, result), _rematch(view)), seed)


def verdict(view: Viewpoint, result: MatchResult) -> str:
    score = view.match.score
    return view.tr(
        "🏆 {name} wins the match. Score {won}:{lost}.",
        name=view.name(result.winner),
        won=score[result.winner],
        lost=score[result.winner.other],
    )


def _rematch(view: Viewpoint) -> str:
    offered_by = view.table.rematch
    if offered_by is None or view.table.rematched:
        return ""
    return view.tr("{name} offers a rematch.", name=view.name(offered_by))


def _dice_hash(view: Viewpoint) -> str:
    label = view.tr("🔒 The dice are sealed. Their SHA-256, to check after the match:")
    return f"{label} <code>{view.match.dice.commitment}</code>"
