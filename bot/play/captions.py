"""The text under a board."""

import re
from html import unescape

from bot.play import wording
from bot.play.deadlines import NEXT_GAME_WAIT, READY_WAIT
from bot.play.story import game_result_text, story_lines
from bot.play.tables import Closure, Panel
from bot.play.viewpoint import Viewpoint
from bot.telegram.screens import paragraphs
from rules import BySeat, Ending, MatchResult, Phase, Seat

_LIMIT = 1024
_CHECKER = BySeat("⚪", "⚫")


def caption(view: Viewpoint) -> str:
    """The oldest lines of the story give way if it is too long."""
    heading, story, status = _heading(view), story_lines(view), _status(view)
    while _length(text := paragraphs(heading, "\n".join(story), status)) > _LIMIT and story:
        del story[0]
    return text


def _length(html: str) -> int:
    return len(unescape(re.sub("<[^>]+>", "", html)).encode("utf-16-le")) // 2


def _heading(view: Viewpoint) -> str:
    tr, match = view.tr, view.match
    title = [wording.match_title(tr, match.terms)]
    if view.table.begun and match.terms.length > 1:
        title.append(tr("game {number}", number=match.game.number))
    if match.game.crawford:
        title.append(tr("Crawford, no cube"))
    return "\n".join([" · ".join(title), *(_player_line(view, seat) for seat in Seat)])


def _player_line(view: Viewpoint, seat: Seat) -> str:
    match = view.match
    parts = [f"{_CHECKER[seat]} {view.name(seat)}"]
    if view.is_reader(seat):
        parts[0] += " " + view.tr("(you)")
    if view.table.begun:
        parts.append(str(match.score[seat]))
    parts.append("⏱ " + wording.minutes_text(match.clock.bank_left(seat)))
    return " · ".join(parts) + (" ✅" if match.ready[seat] and view.table.live else "")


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
    return paragraphs(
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
        return tr("👉 <b>Your turn.</b> Roll, or double the stakes first.")
    lines = [tr("👉 <b>Your move: {roll}</b>", roll=wording.roll_text(game.roll))]
    if view.table.draft:
        lines.append(tr("So far: {play}", play=wording.play_text(tr, view.table.draft)))
    return "\n".join(lines)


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
    return paragraphs(cause, verdict(view, result), _rematch(view), f"{seed}\n{_dice_hash(view)}")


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
    label = view.tr("SHA-256 of the dice seed:")
    return f"{label} <code>{view.match.dice.commitment}</code>"
